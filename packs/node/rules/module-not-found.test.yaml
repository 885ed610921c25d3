examples:
  fires:
    - command: node -e "require('express')"
      exit: 1
      output: |
        node:internal/modules/cjs/loader:1210
          throw err;
          ^
        Error: Cannot find module 'express'
        Require stack:
        - /app/[eval]
            at Module._resolveFilename (node:internal/modules/cjs/loader:1207:15)
    - command: node dist/index.js
      exit: 1
      output: |
        node:internal/modules/cjs/loader:1210
          throw err;
          ^
        Error: Cannot find module '/app/dist/index.js'
            at Module._resolveFilename (node:internal/modules/cjs/loader:1207:15)
            at Module._load (node:internal/modules/cjs/loader:1038:27)
            at Function.executeUserEntryPoint [as runMain] (node:internal/modules/run_main:164:12)
    - command: node main.mjs
      exit: 1
      output: |
        node:internal/modules/run_main:123
            triggerUncaughtException(
            ^
        Error [ERR_MODULE_NOT_FOUND]: Cannot find module '/app/util' imported from /app/main.mjs
        Did you mean to import "./util.js"?
            at finalizeResolution (node:internal/modules/esm/resolve:283:11)
            at moduleResolve (node:internal/modules/esm/resolve:952:10)
  silent:
    - command: node -e "require('fs').readFileSync('nothing')"
      exit: 1
      output: |
        at node:internal/main/eval_string:51:3 {
          errno: -2,
          code: 'ENOENT',
          syscall: 'open',
          path: 'nothing'
        }
        Node.js v20.20.2
scenario:
  - name: an import without its extension
    needs: [node]
    setup: |
      echo 'import "./util"' > main.mjs
      echo 'require("fs").writeFileSync("ran", "")' > util.js
    command: node main.mjs
    fix: sed -i.bak 's|./util|&.js|' main.mjs && node main.mjs
    check: |
      test -f ran
  - name: an old node
    needs: [node, node12]
    setup: |
      mkdir ~/old
      ln -s "$(type -P node12)" ~/old/node
      new=$PATH
      export PATH=~/old:$PATH
    command: node -e "require('node:path')"
    expect: silent
