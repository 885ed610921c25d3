examples:
  fires:
    - command: a.txt
      exit: 1
      output: |
        File has been modified since read, either by the user or by a linter. Read it again before attempting to write it.
  silent:
    - command: a.txt
      exit: 1
      output: |
        String to replace not found in file.
