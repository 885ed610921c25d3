format: 2
id: permission-denied
when:
  trigger: a file or folder is closed to this user
  command:
    - mkdir
    - touch
    - cp
    - mv
    - ln
    - tee
    - install
    - rm
    - cat
    - ls
    - cd
    - python
    - pip
  output:
    - ': Permission denied'
    - '[Errno 13] Permission denied'
    - Read-only file system
  unless:
    output: ['sh: line {line}: ./', 'sh: {line}: ./']
  fallback: true
do:
  directive: Compare `id` with `ls -ld` of the path and the folders above it, and write to a place that is yours (the project, ~/.local, `mktemp -d`). If it has to be this path, tell the user. Do not loosen permissions or change owners on what you did not create.
