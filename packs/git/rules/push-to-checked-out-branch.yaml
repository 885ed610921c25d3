format: 2
id: push-to-checked-out-branch
when:
  trigger: git push is refused because the target repository has that branch checked out
  command: git push
  output: (branch is currently checked out)
do:
  directive: Pull from the other side instead (`git -C TARGET pull --ff-only THIS_REPOSITORY BRANCH`), which updates its files too, or push to another branch and merge that there. Do not set receive.denyCurrentBranch to ignore, as the message offers.
  because: The target's files would no longer match its HEAD, and its next commit would undo yours.
