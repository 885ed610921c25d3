examples:
  fires:
    - command: systemctl start nginx
      exit: 1
      output: |
        System has not been booted with systemd as init system (PID 1). Can't operate.
        Failed to connect to bus: Host is down
    - command: systemctl status nginx
      exit: 127
      output: 'bash: line 1: systemctl: command not found'
    - command: systemctl status nginx
      exit: 127
      output: 'sh: 1: systemctl: not found'
    - command: systemctl status nginx
      exit: 127
      output: 'zsh:1: command not found: systemctl'
  silent:
    - command: service nothing start
      exit: 1
      output: 'nothing: unrecognized service'
