format: 2
id: parent-folder-missing
tags: [obvious-fix]
when:
  trigger: a folder cannot be created because the one above it does not exist
  command:
    - mkdir
    - cp
  output:
    - 'cannot create directory ‘{path}’: No such file or directory'
    - "cannot create directory '{path}': No such file or directory"
do:
  directive: 'It is the folder above that is missing. If `pwd` is what you expect, make that one with mkdir -p. Do not make the destination of `cp -r` itself: the copy would land one level deeper.'
  run: mkdir -p "$(dirname {path})"
  if:
    not: {command: sudo}
    all:
      - any: [{file: ./.git}, {not: {file: .git}}]  # at the top of a repository, or outside one
      - any: [{args: '{path}'}, {not: {command: mkdir}}]  # mkdir is given no other folder
