examples:
  fires:
    - command: bun packages/web/main.ts
      exit: 1
      output: |
        error: Cannot find module '@shop/core' from '/app/packages/web/main.ts'
        Bun v1.5.0 (Linux x64)
    - command: node packages/web/main.mjs
      exit: 1
      output: |
        throw new ERR_MODULE_NOT_FOUND(packageName, fileURLToPath(base), null);
                ^
        Error [ERR_MODULE_NOT_FOUND]: Cannot find package '@shop/core' imported from /app/packages/web/main.mjs
            at packageResolve (node:internal/modules/esm/resolve:873:9)
    - command: vitest run
      exit: 1
      output: |
        ⎯⎯⎯⎯⎯⎯ Failed Suites 1 ⎯⎯⎯⎯⎯⎯⎯
         FAIL  packages/web/a.test.js [ packages/web/a.test.js ]
        Error: Failed to resolve entry for package "@shop/core". The package may have incorrect main/module/exports specified in its package.json.
          Plugin: vite:import-analysis
    - command: tsc --noEmit --lib es5 packages/web/a.ts
      exit: 2
      output: "packages/web/a.ts(1,23): error TS2307: Cannot find module '@shop/core' or its corresponding type declarations."
  silent:
    - command: bun main.ts
      exit: 1
      output: |
        error: Cannot find module './nothing' from '/app/main.ts'
        Bun v1.5.0 (Linux x64)
scenario:
  - name: a fresh worktree
    needs: [bun]
    from: workspaces
    setup: |
      echo 'import "@shop/core"; await Bun.write("ran", "")' > packages/web/main.ts
      bun install
    command: bun packages/web/main.ts
    fix: bun install && bun run --filter '*' build && bun packages/web/main.ts
    check: |
      test -f ran
  - name: a package from a registry
    needs: [node]
    from: workspaces
    command: node -e "require('@other/core')"
    expect: silent
