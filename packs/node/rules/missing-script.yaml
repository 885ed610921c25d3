format: 2
id: missing-script
tags: [common, restates-error]
when:
  trigger: package.json has no script of that name
  command: [npm, pnpm, yarn, bun run]
  output:
    - 'Missing script: '
    - error Command "{name}" not found
    - 'error: Script not found "'
do:
  directive: 'In a monorepo the script is often in one package and not at the root: pass `-w PACKAGE` to npm, `--filter PACKAGE` to pnpm or bun, or use `yarn workspace PACKAGE`. The CI configuration shows what the project really runs. Do not add a script to make the command pass.'
