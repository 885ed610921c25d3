examples:
  fires:
    - command: big.json
      exit: 1
      output: |
        File content (100004 tokens) exceeds maximum allowed tokens (25000).
    - command: huge.log
      exit: 1
      output: |
        File content (585.9KB) exceeds maximum allowed size (256KB).
  silent:
    - command: gone.txt
      exit: 1
      output: |
        File does not exist.
