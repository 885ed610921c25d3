examples:
  fires:
    - command: cd backend && ls
      exit: 1
      output: 'bash: line 1: cd: backend: No such file or directory'
    - command: cd backend && ls
      exit: 2
      output: "sh: 1: cd: can't cd to backend"
    - command: cd backend && ls
      exit: 1
      output: 'zsh:cd:1: no such file or directory: backend'
  silent:
    - command: ls backend
      exit: 2
      output: "ls: cannot access 'backend': No such file or directory"
scenario:
  - name: it is there already
    needs: [git]
    from: inside-subfolder
    command: cd cli && cp version copy
    check: |
      test -f "$(git rev-parse --show-toplevel)/cli/copy"
  - name: it is in a folder beside
    needs: [git]
    from: inside-subfolder
    command: cd docs && touch index.md
    check: |
      test -f "$(git rev-parse --show-toplevel)/docs/index.md"
  - name: no such folder anywhere
    needs: [git]
    from: inside-subfolder
    command: cd server && ls
    expect: no-fix
  - name: an absolute path, which means the same everywhere
    needs: [git]
    from: inside-subfolder
    command: cd /no/such/folder
    expect: silent
