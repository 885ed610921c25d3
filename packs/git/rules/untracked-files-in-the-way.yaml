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
  directive: Rename only the listed files, go on, and compare each with the one that arrives. Git has no other copy of them.
  run: mv -n {path} {path}.untracked
  if:
    output: 'overwritten by {operation}: {path} Please move'
    file: ./.git
    not:
      - {command: git -C}
      - {file: './{path}.untracked'}
      - {git: in-progress}
      - {output: Your local changes}
