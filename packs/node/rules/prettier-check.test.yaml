examples:
  fires:
    - command: prettier --check shop.js
      exit: 1
      output: |
        Checking formatting...
        [warn] shop.js
        [warn] Code style issues found in the above file. Run Prettier with --write to fix.
  silent:
    - command: prettier --check nothing.js
      exit: 2
      output: |
        Checking formatting...
        [error] No files matching the pattern were found: "nothing.js".
        All matched files use Prettier code style!
scenario:
  - name: one of two files is named
    needs: [node, prettier]
    setup: |
      echo {} > .prettierrc
      echo 'let  total=1' > shop.js
      cp shop.js other.js
    command: prettier --check shop.js
    check: |
      grep -x 'let total = 1;' shop.js
      grep total=1 other.js
  - name: the project does not use Prettier
    needs: [node, prettier]
    setup: |
      echo 'let  total=1' > shop.js
    command: prettier --check .
    expect: no-fix
  - name: the project has moved to Biome
    needs: [node, prettier]
    setup: |
      echo {} > .prettierrc
      echo 'let  total=1' > shop.js
      cp shop.js other.js
      echo {} > biome.json
    command: prettier --check .
    expect: no-fix
