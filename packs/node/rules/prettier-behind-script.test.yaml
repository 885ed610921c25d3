examples:
  fires:
    - command: bun run lint
      exit: 1
      output: |
        Checking formatting...
        [warn] shop.js
        [warn] Code style issues found in the above file. Run Prettier with --write to fix.
        error: script "lint" exited with code 1
  silent:
    - command: npm run lint
      exit: 2
      output: |
        > lint
        > prettier --check nothing.js
        Checking formatting...
        [error] No files matching the pattern were found: "nothing.js".
        All matched files use Prettier code style!
scenario:
  needs: [node, bun, prettier]
  setup: |
    mkdir -p node_modules/.bin
    ln -s "$(type -P prettier)" node_modules/.bin
    echo '{"scripts": {"lint": "prettier --check shop.js"}}' > package.json
    echo 'let  total=1' > shop.js
  command: bun run lint
  fix: node_modules/.bin/prettier --write shop.js && bun run lint
  check: |
    grep -x 'let total = 1;' shop.js
