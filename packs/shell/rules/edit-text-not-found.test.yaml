examples:
  fires:
    - command: a.txt
      exit: 1
      output: |
        String to replace not found in file.
        String: nine
    - command: a.txt
      exit: 1
      output: |
        Could not find an exact match for 'old_string' in '/app/a.txt'.
    - command: a.txt
      exit: 1
      output: |
        No match found: old_str not found in /app/a.txt; no changes made
    - command: a.txt
      exit: 1
      output: |
        Could not find oldString in the file. It must match exactly, including whitespace, indentation, and line endings.
  silent:
    - command: a.txt
      exit: 1
      output: |
        apply_patch verification failed: Failed to find expected lines in /app/a.txt:
        nine
    - command: a.txt
      exit: 1
      output: |
        Found 2 matches of the string to replace, but replace_all is false.
