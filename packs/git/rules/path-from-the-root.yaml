format: 2
id: path-from-the-root
when:
  trigger: git is given a path from the repository's root while the shell stands in a folder below
  command: git
  output:
    - pathspec '{path}' did not match any file
    - "ambiguous argument '{path}': unknown revision or path"
  if:
    file: /{path}
    not: {file: './{path}'}
do:
  directive: "{path} is there, counted from the repository's root, but the shell stands in a folder below. Write it as `:/{path}`."
  instead: git -C "$(git rev-parse --show-toplevel)" {args}
  if:
    command: [git add, git diff, git log]
    not:
      - {command: [git -C, cd]}
      - {args: ['* .', '* . *', '* ./*', '* ../*', '*[*]*']}
