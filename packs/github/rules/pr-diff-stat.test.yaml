examples:
  fires:
    - command: gh pr diff 7 --stat > table
      exit: 1
      output: |
        unknown flag: --stat
        Usage:  gh pr diff [<number> | <url> | <branch>] [flags]
        Flags:
              --allow-escape-sequences   Allow printing terminal escape sequences
  silent:
    - command: gh pr diff 7 8
      exit: 1
      output: accepts at most 1 arg(s), received 2
scenario:
  - name: a pull request
    needs: [gh, git, python3]
    from: [github, github-diff]
    command: gh pr diff 7 --stat > table
    check: |
      grep "2 files changed" table
  - name: in a folder below the root
    needs: [gh, git, python3]
    from: [github, github-diff]
    setup: |
      git init -q && mkdir src && cd src
    command: gh pr diff 7 --stat > table
    check: |
      grep "2 files changed" table
  - name: with a path
    needs: [gh, git, python3]
    from: [github, github-diff]
    command: gh pr diff 7 --stat -- a.txt
    expect: no-fix
