examples:
  fires:
    - command: tar -xzf data.tar.gz -C out
      exit: 2
      output: |
        tar: out: Cannot open: No such file or directory
        tar: Error is not recoverable: exiting now
    - command: tar xf data.tar.gz --directory=out
      exit: 2
      output: |
        tar: out: Cannot open: No such file or directory
        tar: Error is not recoverable: exiting now
  silent:
    - command: tar -xf nothing.tar
      exit: 2
      output: |
        tar: nothing.tar: Cannot open: No such file or directory
        tar: Error is not recoverable: exiting now
    - command: tar -xzf nothing.tar.gz -C .
      exit: 2
      output: |
        tar (child): nothing.tar.gz: Cannot open: No such file or directory
        tar (child): Error is not recoverable: exiting now
        tar: Child returned status 2
        tar: Error is not recoverable: exiting now
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [tar, ldd]
  setup: |
    echo kept > a.txt && tar -czf data.tar.gz a.txt
  command: tar -xzf data.tar.gz -C out
  fix: mkdir -p out && tar -xzf data.tar.gz -C out
  check: |
    grep -x kept out/a.txt
