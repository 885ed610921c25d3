examples:
  fires:
    - command: bun test
      exit: 1
      output: |
        1 | test("title", () => require("fs").writeFileSync(document.title, ""))
                                                            ^
        ReferenceError: document is not defined
              at <anonymous> (/app/shop.test.js:1:49)
        (fail) title [45.63ms]
  silent:
    - command: bun test
      exit: 1
      output: |
        bun test v1.5.0 (9749a871a)
        shop.test.js:
        error: expect(received).toBe(expected)
        Expected: 2
        Received: 1
scenario:
  - name: a Vitest project
    needs: [node, bun, vitest]
    setup: |
      mkdir -p node_modules/.bin
      ln -s "$(type -P vitest)" node_modules/.bin
      echo '{"scripts": {"test": "vitest run --globals"}}' > package.json
      echo 'export default {test: {setupFiles: "./page.js"}}' > vitest.config.mjs
      echo 'globalThis.document = {title: "ran"}' > page.js
      echo 'test("title", () => require("fs").writeFileSync(document.title, ""))' > shop.test.js
    command: bun test
    fix: bun run test
    check: |
      test -f ran
  - name: the project tests with bun
    needs: [bun]
    setup: |
      echo '{"scripts": {"test": "bun test"}}' > package.json
      echo 'export default {test: {setupFiles: "./page.js"}}' > vitest.config.mjs
      echo 'globalThis.document = {title: "ran"}' > page.js
      echo 'test("title", () => require("fs").writeFileSync(document.title, ""))' > shop.test.js
    command: bun test
    expect: silent
