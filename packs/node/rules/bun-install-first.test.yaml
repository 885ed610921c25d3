examples:
  fires:
    - command: bun run typecheck
      exit: 126
      output: |
        $ turbo run typecheck
        Volta error: Could not locate executable `turbo` in your project.
    - command: bun run build
      exit: 127
      output: |
        $ greet
        /usrbash: line 1: greet: command not found
        error: script "build" exited with code 127
    - command: bun --no-install main.mjs
      exit: 1
      output: |
        error: Cannot find package 'greet' from '/app/main.mjs'
        Bun v1.5.0 (Linux x64)
    - command: bun run greet
      exit: 1
      output: |
        error: Script not found "greet"
  silent:
    - command: bun run build
      exit: 1
      output: |
        $ false
        error: script "build" exited with code 1
scenario:
  - name: a fresh clone, from a subfolder
    needs: [node, bun]
    from: [offline-package, app-needs-greet]
    setup: |
      bun install --lockfile-only
      cp bun.lock ../lock
      mkdir src
      cd src
    command: bun run build
    check: |
      cd ..
      test -f greeted
      cmp bun.lock ../lock
  - name: the program is no dependency
    needs: [node, bun]
    setup: |
      echo '{"scripts": {"build": "greet"}}' > package.json
      touch bun.lock
    command: bun run build
    expect: no-fix
  - name: everything is installed
    needs: [node, bun]
    setup: |
      echo '{"scripts": {"build": "greet"}}' > package.json
      touch bun.lock
      mkdir node_modules
    command: bun run build
    expect: silent
