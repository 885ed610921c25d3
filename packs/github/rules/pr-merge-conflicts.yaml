id: pr-merge-conflicts
tags: [restates-error]
when:
  trigger: a pull request conflicts with its base branch
  command: gh pr merge
  output: the merge commit cannot be cleanly created
do:
  directive: '--auto does not help. Merge the fetched base branch, resolve and push. If the branch was stacked on a squashed one, rebase only its own commits with --onto.'
unproven: Only GitHub's own merge can show that the conflict is gone.
