examples:
  fires:
    - command: a.txt
      exit: 1
      output: |
        apply_patch verification failed: Failed to find expected lines in /app/a.txt:
        nine
  silent:
    - command: a.txt
      exit: 1
      output: |
        String to replace not found in file.
        String: nine
