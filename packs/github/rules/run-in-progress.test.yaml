examples:
  fires:
    - command: gh run view 7001 --log-failed 2>&1 | tail
      exit: 0
      output: run 7001 is still in progress; logs will be available when it is complete
  silent:
    - command: gh run view 7001 --log
      exit: 1
      output: 'failed to get run log: log not found'
