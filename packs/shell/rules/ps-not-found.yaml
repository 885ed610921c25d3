format: 2
id: ps-not-found
tags: [restates-error]
when:
  trigger: there is no ps, pgrep or pkill
  command:
    - ps
    - pgrep
    - pkill
  output:
    - 'ps: command not found'
    - 'ps: not found'
    - 'command not found: ps'
    - 'pgrep: command not found'
    - 'pgrep: not found'
    - 'command not found: pgrep'
    - 'pkill: command not found'
    - 'pkill: not found'
    - 'command not found: pkill'
do:
  directive: '`grep -a NAME /proc/[0-9]*/cmdline` gives the process ids, and `kill` is built in. An empty `ps | grep` does not mean that nothing runs.'
