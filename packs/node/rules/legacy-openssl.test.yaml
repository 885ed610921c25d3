examples:
  fires:
    - command: node -e "require('bundler')" > hash
      exit: 1
      output: |
        'error:0308010C:digital envelope routines::unsupported'
          ],
          library: 'digital envelope routines',
          reason: 'unsupported',
          code: 'ERR_OSSL_EVP_UNSUPPORTED'
        }
        Node.js v20.20.2
  silent:
    - command: node -e "require('crypto').createHash('nothing')"
      exit: 1
      output: |
        at runScriptInThisContext (node:internal/vm:209:10)
            at node:internal/process/execution:118:14
            at [eval]-wrapper:6:24
            at runScript (node:internal/process/execution:101:62)
            at evalScript (node:internal/process/execution:133:3)
            at node:internal/main/eval_string:51:3
        Node.js v20.20.2
scenario:
  - name: a direct call
    needs: [node]
    setup: |
      mkdir node_modules
      echo 'console.log(require("crypto").createHash("md4").digest("hex"))' > node_modules/bundler.js
    command: node -e "require('bundler')" > hash
    check: |
      grep -x 31d6cfe0d16ae931b73c59d7e0c089c0 hash
  - name: the script sets NODE_OPTIONS itself
    needs: [node, npm]
    from: offline-npm
    setup: |
      mkdir node_modules
      echo 'console.log(require("crypto").createHash("md4").digest("hex"))' > node_modules/bundler.js
      echo '{"scripts": {"build": "NODE_OPTIONS=--no-warnings node node_modules/bundler.js"}}' > package.json
    command: npm run build
    expect: no-fix
  - name: the script sets it, and is not echoed
    needs: [node, npm]
    from: offline-npm
    setup: |
      mkdir node_modules
      echo 'console.log(require("crypto").createHash("md4").digest("hex"))' > node_modules/bundler.js
      echo '{"scripts": {"build": "NODE_OPTIONS=--no-warnings node node_modules/bundler.js"}}' > package.json
    command: npm run -s build
    expect: no-fix
  - name: the line sets NODE_OPTIONS itself
    needs: [node]
    setup: |
      mkdir node_modules
      echo 'console.log(require("crypto").createHash("md4").digest("hex"))' > node_modules/bundler.js
    command: NODE_OPTIONS=--no-warnings node -e "require('bundler')" > hash
    check: |
      grep -x 31d6cfe0d16ae931b73c59d7e0c089c0 hash
