examples:
  fires:
    - command: jest
      exit: 1
      output: |
        Details:
            /app/shop.test.js:1
            ({"Object.<anonymous>":function(module,exports,require,__dirname,__filename,jest){import fs from "fs";
                                                                                              ^^^^^^
            SyntaxError: Cannot use import statement outside a module
              at Runtime.createScriptFromCode (../usr/local/npm/node_modules/jest-runtime/build/index.js:1505:14)
        Test Suites: 1 failed, 1 total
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
  - name: a package of ES modules
    needs: [node, jest]
    setup: |
      echo '{"type": "module", "jest": {"transform": {}}}' > package.json
      echo 'import fs from "fs"; test("total", () => fs.writeFileSync("ran", ""))' > shop.test.js
    command: jest
    check: |
      test -f ran
  - name: a CommonJS package
    needs: [node, jest]
    setup: |
      echo '{"jest": {"transform": {}}}' > package.json
      echo 'import fs from "fs"; test("total", () => fs.writeFileSync("ran", ""))' > shop.test.js
    command: jest
    expect: no-fix
  - name: a build, with no Jest
    needs: [node, npm]
    setup: |
      echo '{"type": "commonjs", "scripts": {"build": "node build.js"}}' > package.json
      echo 'import "fs"' > build.js
    command: npm run build
    expect: silent
  - name: a test uses the global jest
    needs: [node, jest]
    setup: |
      echo '{"type": "module", "jest": {"transform": {}}}' > package.json
      echo 'import fs from "fs"; test("total", () => jest.fn())' > shop.test.js
    command: jest
    expect: no-fix
