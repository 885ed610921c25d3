format: 2
id: cherry-pick-empty
tags: [obvious-fix]
when:
  trigger: a cherry-pick stops because the change is already on this branch
  command: git cherry-pick
  output: The previous cherry-pick is now empty
do:
  directive: Skip this commit, and the rest of the range goes on. Do not abort, which undoes the whole range, or commit with --allow-empty, which records nothing.
  instead: git cherry-pick --skip
