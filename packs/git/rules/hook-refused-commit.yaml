format: 2
id: hook-refused-commit
when:
  trigger: one of husky's hooks refuses a commit
  command: git commit
  output: husky - {hook} script failed
  fallback: true
do:
  directive: 'No commit was made, and what followed `&&` did not run. The hook''s script is .husky/{hook}: run just its failing check until that passes, stage your corrections, and repeat the commit. Do not use --amend, which would change the commit before yours, and do not skip the hook.'
