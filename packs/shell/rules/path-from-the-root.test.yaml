examples:
  fires:
    - command: cat cli/version
      exit: 1
      output: 'cat: cli/version: No such file or directory'
    - command: grep 1 cli/version > "$HOME/found"
      exit: 2
      output: 'grep: cli/version: No such file or directory'
    - command: wc cli/version
      exit: 1
      output: 'wc: cli/version: No such file or directory'
    - command: ls cli/version
      exit: 2
      output: "ls: cannot access 'cli/version': No such file or directory"
    - command: head cli/version
      exit: 1
      output: "head: cannot open 'cli/version' for reading: No such file or directory"
    - command: sed -n 1p cli/version
      exit: 2
      output: "sed: can't read cli/version: No such file or directory"
  silent:
    - command: cat .
      exit: 1
      output: 'cat: .: Is a directory'
scenario:
  - name: in a folder below
    needs: [git]
    from: inside-subfolder
    command: grep 1 cli/version > "$HOME/found"
    fix: cd "$(git rev-parse --show-toplevel)" && grep 1 cli/version > "$HOME/found"
    check: |
      grep -x 1 "$HOME/found"
  - name: no such file anywhere
    needs: [git]
    from: inside-subfolder
    command: cat cli/nothing
    expect: silent
