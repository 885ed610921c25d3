format: 2
id: gpg-needs-terminal
tags: [restates-error]
when:
  trigger: gpg wants to ask something, and there is no terminal
  command: gpg
  output:
    - cannot open '/dev/tty'
    - Inappropriate ioctl for device
do:
  directive: Add --batch, and give a passphrase with `--pinentry-mode loopback --passphrase-file FILE`. GPG_TTY does not help, as there is no terminal.
