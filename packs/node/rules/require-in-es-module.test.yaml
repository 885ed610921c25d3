examples:
  fires:
    - command: node main.js
      exit: 1
      output: |
        ^
        ReferenceError: require is not defined in ES module scope, you can use import instead
        This file is being treated as an ES module because it has a '.js' file extension and '/app/package.json' contains "type": "module". To treat it as a CommonJS script, rename it to use the '.cjs' file extension.
            at file:///app/main.js:1:1
    - command: node main.js
      exit: 1
      output: |
        ^
        ReferenceError: __dirname is not defined in ES module scope
        This file is being treated as an ES module because it has a '.js' file extension and '/app/package.json' contains "type": "module". To treat it as a CommonJS script, rename it to use the '.cjs' file extension.
            at file:///app/main.js:1:1
    - command: node main.js
      exit: 1
      output: |
        ^
        ReferenceError: module is not defined in ES module scope
        This file is being treated as an ES module because it has a '.js' file extension and '/app/package.json' contains "type": "module". To treat it as a CommonJS script, rename it to use the '.cjs' file extension.
            at file:///app/main.js:1:1
  silent:
    - command: node main.js
      exit: 1
      output: |
        ^
        ReferenceError: total is not defined
            at file:///app/main.js:1:1
            at ModuleJob.run (node:internal/modules/esm/module_job:325:25)
            at async ModuleLoader.import (node:internal/modules/esm/loader:606:24)
            at async asyncRunEntryPointWithESMLoader (node:internal/modules/run_main:117:5)
        Node.js v20.20.2
scenario:
  needs: [node]
  setup: |
    echo '{"type": "module"}' > package.json
    echo 'require("fs").writeFileSync("ran", "")' > main.js
  command: node main.js
  fix: mv main.js main.cjs && node main.cjs
  check: |
    test -f ran
    grep module package.json
