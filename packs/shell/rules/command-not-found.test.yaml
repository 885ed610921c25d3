examples:
  fires:
    - command: sqlite3 shop.db .tables
      exit: 127
      output: 'bash: line 1: sqlite3: command not found'
    - command: sqlite3 shop.db .tables
      exit: 127
      output: 'sh: 1: sqlite3: not found'
    - command: sqlite3 shop.db .tables
      exit: 127
      output: 'zsh:1: command not found: sqlite3'
    - command: tree -L 2
      exit: 127
      output: 'sh: tree: not found'
  silent:
    - command: ls nothing
      exit: 2
      output: "ls: cannot access 'nothing': No such file or directory"
    - command: grep -r "not found" build.log
      exit: 0
      output: 'bash: line 1: cmake9: command not found'
    - command: git frobnicate
      exit: 1
      output: "git: 'frobnicate' is not a git command. See 'git --help'."
scenario:
  needs: [bash]
  setup: |
    mkdir -p .venv/bin
    printf '%s\n' '#!/bin/sh' 'touch done' > .venv/bin/report && chmod +x .venv/bin/report
  command: report
  fix: .venv/bin/report
  check: |
    test -f done
