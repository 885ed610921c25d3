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
  directive: 'In a monorepo the script is often a package''s: pass `-w PACKAGE` to npm, or `--filter PACKAGE` to pnpm or bun. Do not add one to make the command pass.'
