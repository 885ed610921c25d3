format: 2
id: pnpm-other-store
tags: [restates-error]
when:
  trigger: pnpm wants to throw node_modules away, because another pnpm or store made it
  command: pnpm
  output:
    - ERR_PNPM_ABORTED_REMOVE_MODULES_DIR_NO_TTY
    - ERR_PNPM_UNEXPECTED_STORE
do:
  directive: Run the pnpm and the --store-dir that node_modules/.modules.yaml names. CI=true removes node_modules first, so use it only if the registry can be reached.
