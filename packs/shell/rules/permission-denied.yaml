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
  directive: Write to a place that is yours (the project, ~/.local, `mktemp -d`), or tell the user. Do not loosen permissions on what you did not create.
