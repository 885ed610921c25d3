format: 2
id: hook-refused-commit
when:
  trigger: one of husky's hooks refuses a commit
  command: git commit
  output: husky - {hook} script failed
  unless: {output: husky - post-commit script failed}
  fallback: true
do:
  directive: No commit was made, so --amend would change the one before. Run only the failing check from .husky/{hook} until it passes, then stage and repeat.
