source: https://example.com/team/base.git
version: 1.2.0
tag: v1.2.0
commit: d91d61a271766aeef06da12ce36c52aba91a44a0
hash: sha256:d30d32891bacd88749d10de3574d84efb642395c97102f974a1491882d5684d8
