id: package-manager-not-found
tags: [restates-error]
when:
  trigger: pnpm or yarn is not installed
  command: [pnpm, yarn]
  output:
    - 'pnpm: command not found'
    - 'pnpm: not found'
    - 'command not found: pnpm'
    - 'yarn: command not found'
    - 'yarn: not found'
    - 'command not found: yarn'
do:
  directive: Run it through `corepack`, or through `npx` with the version in packageManager. `npm install` ignores this lock file and adds a second one.
unproven: The fix is a download, and a scenario has no network.
