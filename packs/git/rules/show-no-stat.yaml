format: 2
id: show-no-stat
tags: [restates-error]
when:
  trigger: git show or git log is given --no-stat, which does not exist
  command:
    - git show --no-stat
    - git log --no-stat
  output: 'unrecognized argument: --no-stat'
do:
  directive: 'Leave it out: there is no summary of files unless --stat asks for one. For the message alone, use -s.'
