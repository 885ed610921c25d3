format: 2
id: path-in-submodule
tags: [restates-error]
when:
  trigger: git add names a file that belongs to a submodule
  command: git add
  output: is in submodule '{module}'
do:
  directive: Commit the file inside the submodule (`git -C {module} …`), on a branch, and push that; then add the submodule's folder here. Do not delete the submodule's .git to get the file in.
