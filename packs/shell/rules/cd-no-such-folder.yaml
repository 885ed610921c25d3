id: cd-no-such-folder
when:
  trigger: cd fails because the folder is not there
  output:
    - 'cd: {folder}: No such file or directory'
    - "cd: can't cd to"
    - 'cd:{line}: no such file or directory'
do:
  directive: 'Run `pwd`: an earlier call may have moved you there already, or each call may start afresh. Use an absolute path. What followed a `;` or a new line ran in the old folder. Do not create the folder to make the error go away.'
examples:
  fires:
    - command: cd backend && ls
      exit: 1
      output: 'bash: line 1: cd: backend: No such file or directory'
    - command: cd backend && ls
      exit: 2
      output: "sh: 1: cd: can't cd to backend"
    - command: cd backend && ls
      exit: 1
      output: 'zsh:cd:1: no such file or directory: backend'
  silent:
    - command: ls backend
      exit: 2
      output: "ls: cannot access 'backend': No such file or directory"
unproven: 'The cure needs judgement: which folder was meant.'
