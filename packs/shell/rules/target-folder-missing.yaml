format: 2
id: target-folder-missing
tags: [obvious-fix]
when:
  trigger: a file cannot be created because its folder does not exist
  command:
    - touch
    - cp
    - mv
    - ln
  output:
    - "cannot touch '{path}': No such file or directory"
    - "cannot create regular file '{path}': No such file or directory"
    - "cannot create regular file '{path}': Not a directory"
    - "' to '{path}': No such file or directory"
    - "' to '{path}': Not a directory"
    - "symbolic link '{path}': No such file or directory"
do:
  directive: It is the folder above that is missing. If `pwd` is what you expect, make it with mkdir -p. Do not drop the folder from the path, or create it as a file by copying to its name.
  run: target={path} && mkdir -p "${target%/*}"
  if:
    not: {command: sudo}
    all:
      - any: [{file: ./.git}, {not: {file: .git}}]  # at the top of a repository, or outside one
      - any: [{args: '{path}'}, {not: {command: touch}}]  # touch is given no other file
      - any: [{args: '*/'}, {not: {output: Not a directory}}]
