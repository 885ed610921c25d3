# gh prints this after the merge, when --delete-branch makes it check out the base branch.
id: pr-merged-in-worktree
when:
  trigger: gh pr merge fails after merging, because another worktree has the base branch
  command: gh pr merge
  output:
    - "failed to run git: fatal: '{base}' is already used by worktree"
    - "failed to run git: fatal: '{base}' is already checked out"
do:
  directive: 'The pull request is merged, and only the local clean-up failed: do not merge again. Pull in the worktree that has {base}; the remote branch may still be there.'
unproven: 'Nothing is left to repair: the advice is not to repeat the command.'
