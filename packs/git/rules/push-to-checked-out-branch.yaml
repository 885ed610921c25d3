format: 2
id: push-to-checked-out-branch
tags: [restates-error]
when:
  trigger: git push is refused because the target repository has that branch checked out
  command: git push
  output: (branch is currently checked out)
do:
  directive: Pull from the other side (`git -C TARGET pull --ff-only HERE BRANCH`), or push to another branch. With receive.denyCurrentBranch set, its next commit would undo yours.
