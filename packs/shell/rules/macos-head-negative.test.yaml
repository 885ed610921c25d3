examples:
  fires:
    - command: head -n -1 notes
      exit: 1
      output: |
        head: illegal line count -- -1
  silent:
    - command: head notes
      exit: 1
      output: |
        head: notes: No such file or directory
