format: 2
id: switch-dirty-tree
tags: [common, obvious-fix]
when:
  trigger: switching branches would overwrite uncommitted changes
  command:
    - git switch
    - git checkout
  output: Your local changes to the following files would be overwritten by checkout
do:
  directive: Stash the changes under a name and switch; forcing loses them. To only read a file, use `git show BRANCH:PATH`.
  run: git stash push -m "before switching branches"
  if:
    line: last
    not:
      - command: [git checkout -b, git checkout -B, git switch -c, git switch -C]
      - {git: in-progress}
      - {output: untracked working tree files}
