format: 2
id: cherry-pick-merge-commit
tags: [obvious-fix]
when:
  trigger: git cherry-pick is given a merge commit
  command: git cherry-pick
  output: is a merge but no -m option was given
do:
  directive: Pass -m 1, which takes all that the merge brought; -m is a parent number. In a range, leave merges out with `git rev-list --reverse --no-merges`.
  instead: git cherry-pick -m 1 {args}
  if:
    any:  # one commit is named
      - not: {args: '* *'}
      - {command: git cherry-pick -x, not: {args: '* * *'}}
    not:
      - {args: '*..*'}
      - {git: [in-progress, dirty]}
