examples:
  fires:
    - command: pnpm run build
      exit: 1
      output: |
        > app@ build /app/app
        > greet
        sh: 1: greet: not found
         ELIFECYCLE  Command failed.
    - command: pnpm exec node main.mjs
      exit: 1
      output: |
        throw new ERR_MODULE_NOT_FOUND(packageName, fileURLToPath(base), null);
                ^
        Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'greet' imported from /app/main.mjs
            at packageResolve (node:internal/modules/esm/resolve:873:9)
    - command: pnpm --config.script-shell=bash build
      exit: 1
      output: |
        > app@ build /app
        > greet
        bash: line 1: greet: command not found
         ELIFECYCLE  Command failed.
    - command: pnpm exec greet
      exit: 254
      output: |
        undefined
         ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command "greet" not found
  silent:
    - command: pnpm run build
      exit: 1
      output: |
        > @ build /app
        > false
         ELIFECYCLE  Command failed with exit code 1.
         WARN   Local package.json exists, but node_modules missing, did you mean to install?
scenario:
  - name: a fresh clone, from a subfolder
    needs: [node, pnpm]
    from: [offline-package, app-needs-greet]
    setup: |
      pnpm install --lockfile-only
      cp pnpm-lock.yaml ../lock
      mkdir src
      cd src
    command: pnpm run build
    check: |
      cd ..
      test -f greeted
      cmp pnpm-lock.yaml ../lock
  - name: the program is no dependency
    needs: [node, pnpm]
    setup: |
      echo '{"scripts": {"build": "greet"}}' > package.json
      touch pnpm-lock.yaml
    command: pnpm run build
    expect: no-fix
  - name: everything is installed
    needs: [node, pnpm]
    setup: |
      echo '{"scripts": {"build": "greet"}}' > package.json
      touch pnpm-lock.yaml
      mkdir node_modules
    command: pnpm run build
    expect: silent
  - name: the program's name is only the end of a package's
    needs: [node, pnpm]
    setup: |
      echo '{"scripts": {"build": "greet"}}' > package.json
      printf 'packages:\n  regreet@1.0.0: {}\n' > pnpm-lock.yaml
    command: pnpm run build
    expect: no-fix
