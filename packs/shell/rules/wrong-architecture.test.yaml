examples:
  fires:
    - command: ./tool
      exit: 126
      output: 'bash: line 1: ./tool: cannot execute binary file: Exec format error'
    - command: ./tool
      exit: 126
      output: 'zsh:1: exec format error: ./tool'
  silent:
    - command: ./nothing
      exit: 127
      output: 'bash: line 1: ./nothing: No such file or directory'
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [python3, ldd]
  setup: |
    printf '%s\n' 'touch ran' > tool && chmod +x tool
  command: python3 -c "import os; os.execl('tool', 'tool')"
  fix: "perl -pi -e 'print qq(#!/bin/sh\\n) if $. == 1' tool && python3 -c \"import os; os.execl('tool', 'tool')\""
  check: |
    test -f ran
