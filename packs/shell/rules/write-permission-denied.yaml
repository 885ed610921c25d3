id: write-permission-denied
when:
  trigger: a file or folder cannot be written by this user
  command:
    - mkdir
    - touch
    - cp
    - mv
    - ln
    - tee
    - install
    - rm
  output:
    - ': Permission denied'
    - ': Read-only file system'
do:
  directive: Compare `id` with `ls -ld` of the folder, and write to a place that is yours (the project, ~/.local, `mktemp -d`). If it has to be this path, tell the user. Do not loosen permissions or change owners on what you did not create.
examples:
  fires:
    - command: mkdir data/cache
      exit: 1
      output: 'mkdir: cannot create directory ‘data/cache’: Permission denied'
    - command: cp notes data
      exit: 1
      output: "cp: cannot create regular file 'data/notes': Permission denied"
    - command: touch /usr/local/bin/tool
      exit: 1
      output: "touch: cannot touch '/usr/local/bin/tool': Read-only file system"
  silent:
    - command: cp nothing data
      exit: 1
      output: "cp: cannot stat 'nothing': No such file or directory"
unproven: 'The cure needs judgement: where else the file may go.'
