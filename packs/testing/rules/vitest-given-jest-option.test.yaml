examples:
  fires:
    - command: vitest run --globals --testPathPattern shop
      exit: 1
      output: |
        throw new CACError(`Unknown option \`${name.length > 1 ? `--${name}` : `-${name}`}\``);
                        ^
        CACError: Unknown option `--testPathPattern`
            at Command.checkUnknownOptions (file:///usr/local/node_modules/vitest/dist/chunks/cac.BfaZ95xE.js:404:17)
    - command: vitest run --runInBand
      exit: 1
      output: |
        throw new CACError(`Unknown option \`${name.length > 1 ? `--${name}` : `-${name}`}\``);
                        ^
        CACError: Unknown option `--runInBand`
            at Command.checkUnknownOptions (file:///usr/local/node_modules/vitest/dist/chunks/cac.BfaZ95xE.js:404:17)
    - command: vitest --watchAll=false
      exit: 1
      output: |
        throw new CACError(`Unknown option \`${name.length > 1 ? `--${name}` : `-${name}`}\``);
                        ^
        CACError: Unknown option `--watchAll`
            at Command.checkUnknownOptions (file:///usr/local/node_modules/vitest/dist/chunks/cac.BfaZ95xE.js:404:17)
  silent:
    - command: vitest run nothing
      exit: 1
      output: |
        RUN  v3.2.7 /app
        No test files found, exiting with code 1
        filter: nothing
        include: **/*.{test,spec}.?(c|m)[jt]s?(x)
        exclude:  **/node_modules/**, **/dist/**, **/cypress/**, **/.{idea,git,cache,output,temp}/**, **/{karma,rollup,webpack,vite,vitest,jest,ava,babel,nyc,cypress,tsup,build,eslint,prettier}.config.*
scenario:
  needs: [node, vitest]
  setup: |
    echo 'test("total", () => require("fs").writeFileSync("ran", ""))' > shop.test.js
  command: vitest run --globals --testPathPattern shop
  fix: vitest run --globals shop
  check: |
    test -f ran
