examples:
  fires:
    - command: node main.js
      exit: 1
      output: |
        throw err;
          ^
        Error: Cannot find module 'node:fs'
        Require stack:
    - command: node -e "require('node:sqlite')"
      exit: 1
      output: |
        throw new ERR_UNKNOWN_BUILTIN_MODULE(request);
              ^
        Error [ERR_UNKNOWN_BUILTIN_MODULE]: No such built-in module: node:sqlite
            at Module._load (node:internal/modules/cjs/loader:1031:13)
  silent:
    - command: node -e "require('express')"
      exit: 1
      output: |
        node:internal/modules/cjs/loader:1210
          throw err;
          ^
        Error: Cannot find module 'express'
scenario:
  needs: [node, node12]
  setup: |
    echo 'require("node:fs").writeFileSync("ran", "")' > main.js
    mkdir ~/old
    ln -s "$(type -P node12)" ~/old/node
    new=$PATH
    export PATH=~/old:$PATH
  command: node main.js
  fix: PATH=$new node main.js
  check: |
    test -f ran
