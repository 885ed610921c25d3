examples:
  fires:
    - command: bun app.js > out
      exit: 1
      output: |
        SyntaxError: Export named 'tax' not found in module '/srv/shop/packages/core/dist/index.js'.
  silent:
    - command: bun app.js
      exit: 1
      output: |
        SyntaxError: Export named 'tax' not found in module '/srv/shop/node_modules/zod/dist/index.js'.
scenario:
  needs: [bun]
  setup: |
    mkdir -p core/dist
    echo 'export const total = 1' > core/dist/index.js
    echo 'export const total = 1, tax = 2' > core/index.js
    echo 'import { tax } from "./core/dist/index.js"; console.log(tax)' > app.js
  command: bun app.js > out
  fix: bun build core/index.js --outdir core/dist && bun app.js > out
  check: |
    grep 2 out
