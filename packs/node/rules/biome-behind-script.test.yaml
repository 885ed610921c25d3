examples:
  fires:
    - command: bun run lint
      exit: 1
      output: |
        $ biome check shop.js
        shop.js format ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━
          × Formatter would have printed the following content:
            1   │ - export·const··total=1
    - command: biome ci --colors=off shop.js
      exit: 1
      output: |
        shop.js format ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━
          × File content differs from formatting output
            1   │ - export·const··total=1
  silent:
    - command: bun run lint
      exit: 1
      output: |
        $ biome check nothing.js
        nothing.js fs/cantRead ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━
          × Cannot read file.
            Caused by:
scenario:
  needs: [node, bun, biome]
  setup: |
    mkdir -p node_modules/.bin
    ln -s "$(type -P biome)" node_modules/.bin
    echo '{"scripts": {"lint": "biome check shop.js"}}' > package.json
    echo '{}' > biome.json
    echo 'export const  total=1' > shop.js
  command: bun run lint
  fix: bun x biome check --write shop.js && bun run lint
  check: |
    grep -x 'export const total = 1;' shop.js
