examples:
  fires:
    - command: pnpm install
      exit: 1
      output: |
        ERR_PNPM_ABORTED_REMOVE_MODULES_DIR_NO_TTY  Aborted removal of modules directory due to no TTY
        If you are running pnpm in CI, set the CI environment variable to "true", or set "confirmModulesPurge" to "false".
    - command: pnpm add ../greet.tgz
      exit: 1
      output: |
        ERR_PNPM_UNEXPECTED_STORE  Unexpected store location
        The dependencies at "/app/app/node_modules" are currently linked from the store at "/app/store/v10".
        pnpm now wants to use the store at "/home/dev/.local/share/pnpm/store/v10" to link dependencies.
  silent:
    - command: pnpm add ../other.tgz
      exit: 254
      output: |
        ENOENT  ENOENT: no such file or directory, open '/app/other.tgz'
        This error happened while installing a direct dependency of /app/app
        Progress: resolved 0, reused 0, downloaded 1, added 0
scenario:
  needs: [node, pnpm]
  from: [offline-package, app-needs-greet]
  setup: |
    pnpm install --store-dir ../store
    touch node_modules/kept
  command: pnpm install 2>&1 | tee out
  fix: pnpm install --store-dir ../store > out
  check: |
    grep "Done in" out
    test -e node_modules/greet
