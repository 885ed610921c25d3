format: 2
id: cd-no-such-folder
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
  directive: 'The shell may not stand where you think: some tools keep the folder of an earlier call, so you may be in {folder} already, and others start afresh each time. Use an absolute path. What followed a `;` or a new line ran in the old folder. Do not create the folder to make the error go away.'
  instead: cd "$(git rev-parse --show-toplevel)"/{folder}
  if:
    file: /{folder}
    all: [file: .git]
    not: {args: ..*}
