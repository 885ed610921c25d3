examples:
  fires:
    - command: vitest run --globals ./packages/web/shop.test.js
      exit: 1
      output: |
        RUN  v3.2.7 /app/web
        No test files found, exiting with code 1
        filter: packages/web/shop.test.js
  silent:
    - command: vitest run
      exit: 1
      output: |
        No test files found, exiting with code 1
        include: **/*.{test,spec}.?(c|m)[jt]s?(x)
    - command: vitest run --runInBand
      exit: 1
      output: |
        file:///usr/local/node_modules/vitest/dist/chunks/cac.BfaZ95xE.js:404
                  throw new CACError(`Unknown option \`${name.length > 1 ? `--${name}` : `-${name}`}\``);
                        ^
        CACError: Unknown option `--runInBand`
scenario:
  needs: [node, vitest]
  setup: |
    mkdir web
    cd web
    echo 'test("total", () => require("fs").writeFileSync("ran", ""))' > shop.test.js
  command: vitest run --globals ./packages/web/shop.test.js
  fix: vitest run --globals shop.test.js
  check: |
    test -f ran
