format: 3
id: one-branch-spoils-the-deletion
when:
  trigger: one of several remote branches that are to be deleted is gone already
  command: git push --delete
  output: "unable to delete '{branch}': remote ref does not exist"
  unless: {output: '[deleted]'}
  if:
    args: {regex: '(^| )[^- ]\S* [^- ]\S* [^- ]'}  # the remote, and two branches
do:
  directive: None of the branches was deleted, not even those that the error leaves out. `git fetch --prune` shows which are gone already; repeat with the rest.
