examples:
  fires:
    - command: top
      exit: 1
      output: 'top: failed tty get'
    - command: top -n 1 | head
      exit: 0
      output: 'top: failed tty get'
  silent:
    - command: top -b -p none
      exit: 1
      output: "top: bad pid 'none'"
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [top, ldd]
  setup: |
    export TERM=xterm
  command: top > processes
  check: |
    test "$(grep -c "load average" processes)" = 1
