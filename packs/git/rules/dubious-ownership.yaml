format: 2
id: dubious-ownership
when:
  trigger: git refuses a repository that belongs to another user
  output:
    - detected dubious ownership in repository at '{path}'
    - detected dubious ownership in repository at '{path}
do:
  directive: 'If this is the repository that you were given to work in, mark this one path as safe. Do not trust every path with a wildcard, and do not chown the files: on a mounted folder that changes them for the host too.'
  because: A repository's config can run programs, so git trusts only those of the current user.
  run: git config --global --add safe.directory {path}
  if:
    output: repository at '{path}'
