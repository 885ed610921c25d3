id: no-systemd
when:
  trigger: systemctl is used where systemd is not running
  command: systemctl
  output:
    - System has not been booted with systemd
    - 'systemctl: command not found'
    - 'systemctl: not found'
    - 'command not found: systemctl'
do:
  directive: A container has no init system. Use `service NAME start`, or start the daemon itself in the background with its output in a log, and check that it answers. Installing systemd does not help.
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
unproven: 'The cure needs judgement: how that daemon is started.'
