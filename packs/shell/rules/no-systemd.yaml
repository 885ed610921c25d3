id: no-systemd
tags: [restates-error]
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
unproven: 'The cure needs judgement: how that daemon is started.'
