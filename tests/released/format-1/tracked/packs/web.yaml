source: https://example.com/team/web.git
wanted: ^1
version: 1.2.0
tag: v1.2.0
commit: 92199604d2f8e520299d9d62b7deb38c7737419b
hash: sha256:804674311bf5c083629677186561a85fa007ebcf59ec7d68a19bdb53336b60ff
