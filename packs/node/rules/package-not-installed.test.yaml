examples:
  fires:
    - command: node main.mjs > out
      exit: 1
      output: |
        node:internal/modules/esm/resolve:873
          throw new ERR_MODULE_NOT_FOUND(packageName, fileURLToPath(base), null);
                ^
        Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'greet' imported from /app/app/main.mjs
            at packageResolve (node:internal/modules/esm/resolve:873:9)
            at moduleResolve (node:internal/modules/esm/resolve:946:18)
            at defaultResolve (node:internal/modules/esm/resolve:1188:11)
    - command: node -e "require('greet')"
      exit: 1
      output: |
        throw err;
          ^
        Error: Cannot find module 'greet'
        Require stack:
        - /app/app/[eval]
  silent:
    - command: node main.mjs
      exit: 1
      output: |
        node:internal/modules/run_main:123
            triggerUncaughtException(
            ^
        1
        (Use `node --trace-uncaught ...` to show where the exception was thrown)
        Node.js v20.20.2
scenario:
  - name: a fresh clone
    needs: [node, npm]
    from: [offline-package, app-needs-greet, greet-lockfile]
    setup: |
      echo 'import word from "greet"; console.log(word)' > main.mjs
      cp package-lock.json ../lock
    command: node main.mjs > out
    check: |
      grep -x hello out
      cmp package-lock.json ../lock
  - name: a yarn project
    needs: [node]
    from: app-needs-greet
    setup: |
      echo 'import word from "greet"; console.log(word)' > main.mjs
      touch yarn.lock
    command: node main.mjs
    expect: no-fix
  - name: the package is not declared
    needs: [node]
    from: [app-needs-greet, greet-lockfile]
    setup: |
      echo 'import "other"' > main.mjs
    command: node main.mjs
    expect: no-fix
  - name: a scratch script outside the project
    needs: [node]
    from: [app-needs-greet, greet-lockfile]
    setup: |
      echo 'import "greet"' > "${TMPDIR:-/tmp}/try.mjs"
    command: node "${TMPDIR:-/tmp}/try.mjs"
    expect: no-fix
  - name: a fresh clone, and require
    needs: [node, npm]
    from: [offline-package, app-needs-greet, greet-lockfile]
    setup: |
      echo 'import word from "greet"; console.log(word)' > main.mjs
      cp package-lock.json ../lock
    command: node -p "require('greet')" > out
    check: |
      grep -x hello out
      cmp package-lock.json ../lock
  - name: a package of the workspace, which also needs its build
    needs: [node]
    from: workspaces
    setup: |
      echo 'import "@shop/core"' > packages/web/main.mjs
    command: node packages/web/main.mjs
    expect: silent
