format: 2
id: prettier-behind-script
tags: [common, restates-error]
when:
  trigger: a script or hook fails because Prettier finds files that are not formatted
  output: Code style issues found in
  unless:
    command: [prettier --check, prettier -c]
do:
  directive: Only formatting failed, and the steps after it did not run. Run `npx prettier --write` on the files marked [warn], then the same command again.
