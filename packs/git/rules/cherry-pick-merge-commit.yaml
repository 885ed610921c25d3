format: 2
id: cherry-pick-merge-commit
when:
  trigger: git cherry-pick is given a merge commit
  command: git cherry-pick
  output: is a merge but no -m option was given
do:
  directive: 'Pass -m 1, which takes all that the merge brought, as one commit. Here -m is a parent number, not a message. In a range, the merged commits are picked one by one anyway: leave the merges out with `git rev-list --reverse --no-merges`.'
  instead: git cherry-pick -m 1 {args}
  if:
    any:  # one commit is named
      - not: {args: '* *'}
      - {command: git cherry-pick -x, not: {args: '* * *'}}
    not:
      - {args: '*..*'}
      - {git: [in-progress, dirty]}
