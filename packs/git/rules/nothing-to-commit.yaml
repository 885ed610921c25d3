format: 2
id: nothing-to-commit
when:
  trigger: git commit finds a clean tree
  command: git commit
  output: nothing to commit, working tree clean
  fallback: true
do:
  directive: What followed `&&` did not run. If `git log -1 --stat` lacks the change, it went to another worktree or an ignored path (`git status --ignored`).
