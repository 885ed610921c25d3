format: 2
id: untracked-files-in-the-way
tags: [restates-error]
when:
  trigger: a checkout, merge or pull would overwrite untracked files
  command:
    - git switch
    - git checkout
    - git merge
    - git pull
    - git rebase
  output: 'untracked working tree files would be overwritten by {operation}: {path}'
do:
  directive: Rename only the files that are listed and go on; then compare each with the version that arrived, and delete your copy if it adds nothing. Do not delete them unread, as git has no other copy, or stash the whole tree, which hides all other work.
  run: mv -n {path} {path}.untracked
  if:
    output: 'overwritten by {operation}: {path} Please move'
    file: ./.git
    not:
      - {command: git -C}
      - {file: './{path}.untracked'}
      - {git: in-progress}
      - {output: Your local changes}
