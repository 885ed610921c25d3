format: 2
id: revert-merge-commit
tags: [obvious-fix]
when:
  trigger: git revert needs to know which parent of a merge to keep
  command: git revert
  output: is a merge but no -m option was given
do:
  directive: Pass -m 1, which keeps the branch that was merged into and undoes what the merge brought. Here -m is a parent number, not a message, and -m 2 undoes the wrong side.
  instead: git revert -m 1 {args}
  if:
    any:  # one commit is named
      - not: {args: '* *'}
      - {command: git revert --no-edit, not: {args: '* * *'}}
    not:
      - {args: '*..*'}
      - {git: [in-progress, dirty]}
