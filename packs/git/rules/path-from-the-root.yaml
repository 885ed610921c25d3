format: 2
id: path-from-the-root
when:
  trigger: git is given a path from the repository's root while the shell stands in a folder below
  command: git
  output:
    - pathspec '{path}' did not match any file
    - "ambiguous argument '{path}': unknown revision or path"
  if:
    # Git's own warning shows it too, where the folder cannot be known.
    - output: ["could not open directory '{top}/{top}/", "could not open directory '{top}/{sub}/{top}/{sub}/"]
      not: {output: ["pathspec '{top}/{top}/", "pathspec '{top}/{sub}/{top}/{sub}/"]}
    - file: /{path}
      not: {file: './{path}'}
do:
  directive: Git ran in a folder below the repository's root, as it does after an earlier `cd`, and counts paths from there. Write `:/{path}`, which counts from the root.
  instead: git -C "$(git rev-parse --show-toplevel)" {args}
  if:
    command: [git add, git diff, git log]
    file: /{path}
    not:
      - {command: [git -C, cd]}
      - {args: ['* .', '* . *', '* ./*', '* ../*', '*[*]*']}
