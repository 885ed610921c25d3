examples:
  fires:
    - command: biome check shop.js
      exit: 1
      output: |
        shop.js format ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━
          × Formatter would have printed the following content:
            1   │ - export·const··total=1
  silent:
    - command: biome check nothing.js
      exit: 1
      output: |
        nothing.js fs/cantRead ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━
          × Cannot read file.
            Caused by:
              No such file or directory (os error 2)
scenario:
  - name: only formatting is wrong
    needs: [node, biome]
    setup: |
      echo '{}' > biome.json
      echo 'export const  total=1' > shop.js
    command: biome check shop.js
    check: |
      grep -x 'export const total = 1;' shop.js
  - name: a lint error too
    needs: [node, biome]
    setup: |
      echo '{}' > biome.json
      echo 'export const  same=(a)=>a==a' > shop.js
    command: biome check shop.js
    expect: no-fix
