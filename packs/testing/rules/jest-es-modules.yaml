id: jest-es-modules
when:
  trigger: Jest cannot load an ES module
  command:
    - jest
    - npx jest
    - npm test
    - npm run
  output: Cannot use import statement outside a module
do:
  directive: 'In a package with "type": "module", run Jest with --experimental-vm-modules, as its test script probably does; other projects need their configured transform. Do not rewrite the imports or ignore the failing files.'
  run: export NODE_OPTIONS="$NODE_OPTIONS --experimental-vm-modules"
examples:
  fires:
    - command: jest
      exit: 1
      output: "    Details:\n    /app/shop.test.js:1\n    ({\"Object.<anonymous>\":function(module,exports,require,__dirname,__filename,jest){import fs from \"fs\";\n                                                                                      ^^^^^^\n    SyntaxError: Cannot use import statement outside a module\n      at Runtime.createScriptFromCode (../usr/local/npm/node_modules/jest-runtime/build/index.js:1505:14)\nTest Suites: 1 failed, 1 total\n"
  silent:
    - command: jest nothing
      exit: 1
      output: |
        Run with `--passWithNoTests` to exit with code 0
        In /app
          2 files checked.
          testMatch: **/__tests__/**/*.[jt]s?(x), **/?(*.)+(spec|test).[tj]s?(x) - 1 match
          testPathIgnorePatterns: /node_modules/ - 2 matches
          testRegex:  - 0 matches
        Pattern: nothing - 0 matches
scenario:
  needs:
    - node
    - jest
  setup: |
    echo '{"type": "module"}' > package.json
    echo 'import fs from "fs"; test("total", () => fs.writeFileSync("ran", ""))' > shop.test.js
  command: jest
  check: |
    test -f ran
