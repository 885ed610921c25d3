format: 2
id: gpg-needs-terminal
when:
  trigger: gpg wants to ask something, and there is no terminal
  command: gpg
  output:
    - cannot open '/dev/tty'
    - Inappropriate ioctl for device
do:
  directive: Add --batch, and --yes if the output file exists and may be replaced. A passphrase that you were given goes in with `--pinentry-mode loopback --passphrase-file FILE`. Setting GPG_TTY does not help, since there is no terminal to name.
