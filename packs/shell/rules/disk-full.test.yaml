examples:
  fires:
    - command: seq 10 > /dev/full
      exit: 1
      output: 'seq: write error: No space left on device'
  silent:
    - command: seq 10 > /usr/out
      exit: 1
      output: 'bash: line 1: /usr/out: Read-only file system'
