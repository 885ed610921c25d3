format: 2
id: prettier-behind-script
tags: [common, restates-error]
when:
  trigger: a script or hook fails because Prettier finds files that are not formatted
  output: Code style issues found in
  unless:
    command: [prettier --check, prettier -c]
do:
  directive: 'Run `npx prettier --write` on those of the files marked [warn] that you changed, then the same command again: it may have stopped before its later steps.'
