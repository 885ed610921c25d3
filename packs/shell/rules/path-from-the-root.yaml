format: 2
id: path-from-the-root
when:
  trigger: a path from the repository's root is used while the shell stands in a folder below
  command:
    - cat
    - grep
    - ls
    - head
    - tail
    - sed
    - wc
    - rg
  output:
    - "cannot access '{path}': No such file or directory"
    - "cannot open '{path}' for reading: No such file"
    - "can't read {path}: No such file or directory"
    - ': {path}: No such file or directory'
  if:
    file: /{path}
    not: {file: './{path}'}
do:
  directive: '{path} is there from the repository''s root, but an earlier `cd` left the shell below it. Start with `cd "$(git rev-parse --show-toplevel)"`, or use absolute paths.'
