format: 2
id: dubious-ownership
tags: [obvious-fix]
when:
  trigger: git refuses a repository that belongs to another user
  output:
    - detected dubious ownership in repository at '{path}'
    - detected dubious ownership in repository at '{path}
do:
  directive: If you were given this repository to work in, mark this one path as safe. Do not use a wildcard, or chown a mounted folder.
  run: git config --global --add safe.directory {path}
  if:
    output: repository at '{path}'
