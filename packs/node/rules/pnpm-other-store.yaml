format: 2
id: pnpm-other-store
when:
  trigger: pnpm wants to throw node_modules away, because another pnpm or store made it
  command: pnpm
  output:
    - ERR_PNPM_ABORTED_REMOVE_MODULES_DIR_NO_TTY
    - ERR_PNPM_UNEXPECTED_STORE
do:
  directive: Read storeDir and packageManager in node_modules/.modules.yaml, and run that version of pnpm with that --store-dir; a sandbox often has another home. Let it start afresh (CI=true) only if the registry can be reached, since it removes node_modules first.
