id: pr-merge-conflicts
tags: [restates-error]
when:
  trigger: a pull request conflicts with its base branch
  command: gh pr merge
  output: the merge commit cannot be cleanly created
do:
  directive: Waiting does not help, nor does --auto as the message offers. Merge the fetched base branch into the branch, resolve and push; GitHub then needs a few seconds before it calls the pull request mergeable. If the branch was stacked on one that has been squashed, rebase only its own commits with --onto.
unproven: Only GitHub's own merge can show that the conflict is gone.
