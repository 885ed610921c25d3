format: 2
id: several-files-need-folder
tags: [obvious-fix]
when:
  trigger: several files are copied or moved to a folder that does not exist
  command:
    - cp
    - mv
    - ln
  output:
    - "target '{folder}': No such file or directory"
    - "target directory '{folder}': No such file or directory"
do:
  directive: 'If that is meant as a folder and `pwd` is what you expect, make it first; if it is part of a name with a space, quote the name. Do not copy the files one by one to that name: each would overwrite the last.'
  run: mkdir -p {folder}
  if:
    args: '*/'
    not: {command: sudo}
    any: [{file: ./.git}, {not: {file: .git}}]  # at the top of a repository, or outside one
