format: 2
id: cd-no-such-folder
tags: [restates-error]
when:
  trigger: cd fails because the folder is not there
  command: cd
  output:
    - 'cd: {folder}: No such file or directory'
    - "cd: can't cd to {folder}"
    - 'cd:{line}: no such file or directory: {folder}'
  if:
    not: {args: [/*, ~*]}
do:
  directive: The shell may have kept the folder of an earlier call, so use an absolute path. What followed a `;` or a new line ran in the old folder.
  instead: cd "$(git rev-parse --show-toplevel)"/{folder}
  if:
    file: /{folder}
    all: [file: .git]
    not: {args: ..*}
