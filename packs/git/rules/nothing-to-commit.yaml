format: 2
id: nothing-to-commit
when:
  trigger: git commit finds a clean tree
  command: git commit
  output: nothing to commit, working tree clean
  fallback: true
do:
  directive: What followed `&&` did not run. If `git log -1 --stat` shows the change, go on from there; if not, it was written in another worktree or to an ignored path (`git status --ignored`). Do not make an empty commit.
