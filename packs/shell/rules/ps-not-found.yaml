format: 2
id: ps-not-found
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
  directive: 'Read /proc: `grep -a NAME /proc/[0-9]*/cmdline` gives the process ids, and `kill` is built into the shell. Keep `$!` for what you start. Do not take the empty result of `ps | grep` to mean that nothing runs.'
