examples:
  fires:
    - command: gpg --dearmor -o vendor.gpg vendor.asc
      exit: 2
      output: "gpg: cannot open '/dev/tty': No such device or address"
    - command: gpg -c notes
      exit: 2
      output: |
        gpg: problem with the agent: Inappropriate ioctl for device
        gpg: error creating passphrase: Operation cancelled
        gpg: symmetric encryption of 'notes' failed: Operation cancelled
  silent:
    - command: gpg --dearmor nothing.asc
      exit: 2
      output: |
        gpg: can't open 'nothing.asc': No such file or directory
        gpg: dearmoring failed: No such file or directory
scenario:
  needs: [gpg]
  setup: |
    echo key | gpg --enarmor > vendor.asc && echo old > vendor.gpg
  command: gpg --dearmor -o vendor.gpg vendor.asc
  fix: gpg --batch --yes --dearmor -o vendor.gpg vendor.asc
  check: |
    test "$(cat vendor.gpg)" = "key"
