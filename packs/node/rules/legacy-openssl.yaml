id: legacy-openssl
when:
  trigger: an old build tool uses a hash that OpenSSL 3 has switched off
  output:
    - ERR_OSSL_EVP_UNSUPPORTED
do:
  directive: Allow the legacy provider for this shell only; the lasting cure is to upgrade the tool, usually webpack 4. Do not patch node_modules, which the next install undoes.
  run: export NODE_OPTIONS="$NODE_OPTIONS --openssl-legacy-provider"
examples:
  fires:
    - command: node -e "require('bundler')" > hash
      exit: 1
      output: "    'error:0308010C:digital envelope routines::unsupported'\n  ],\n  library: 'digital envelope routines',\n  reason: 'unsupported',\n  code: 'ERR_OSSL_EVP_UNSUPPORTED'\n}\nNode.js v20.20.2\n"
  silent:
    - command: node -e "require('crypto').createHash('nothing')"
      exit: 1
      output: "    at runScriptInThisContext (node:internal/vm:209:10)\n    at node:internal/process/execution:118:14\n    at [eval]-wrapper:6:24\n    at runScript (node:internal/process/execution:101:62)\n    at evalScript (node:internal/process/execution:133:3)\n    at node:internal/main/eval_string:51:3\nNode.js v20.20.2\n"
scenario:
  needs:
    - node
  setup: |
    mkdir node_modules
    echo 'console.log(require("crypto").createHash("md4").digest("hex"))' > node_modules/bundler.js
  command: node -e "require('bundler')" > hash
  check: |
    grep -x 31d6cfe0d16ae931b73c59d7e0c089c0 hash
