examples:
  fires:
    - command: node main.js
      exit: 1
      output: |
        (Use `node --trace-warnings ...` to show where the warning was created)
        /app/main.js:1
        import fs from "fs"
        ^^^^^^
        SyntaxError: Cannot use import statement outside a module
            at wrapSafe (node:internal/modules/cjs/loader:1464:18)
            at Module._compile (node:internal/modules/cjs/loader:1495:20)
  silent:
    - command: node nothing.js
      exit: 1
      output: |
        at Module._load (node:internal/modules/cjs/loader:1038:27)
            at Function.executeUserEntryPoint [as runMain] (node:internal/modules/run_main:164:12)
            at node:internal/main/run_main_module:28:49 {
          code: 'MODULE_NOT_FOUND',
          requireStack: []
        }
        Node.js v20.20.2
scenario:
  needs: [node]
  setup: |
    echo '{"type": "commonjs"}' > package.json
    echo 'import fs from "fs"; fs.writeFileSync("ran", "")' > main.js
    echo 'require("fs")' > other.js
  command: node main.js
  fix: mv main.js main.mjs && node main.mjs
  check: |
    test -f ran
    node other.js
