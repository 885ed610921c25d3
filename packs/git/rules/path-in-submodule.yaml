id: path-in-submodule
when:
  trigger: git add names a file that belongs to a submodule
  command: git add
  output: is in submodule '{module}'
do:
  directive: Commit the file inside the submodule (`git -C {module} …`), on a branch, and push that; then add the submodule's folder here. Do not delete the submodule's .git to get the file in.
examples:
  fires:
    - command: git add lib/lib.txt
      exit: 128
      output: "fatal: Pathspec 'lib/lib.txt' is in submodule 'lib'"
  silent:
    - command: git add nothing
      exit: 128
      output: "fatal: pathspec 'nothing' did not match any files"
unproven: "The cure needs judgement: whether the submodule's own repository is yours to change."
