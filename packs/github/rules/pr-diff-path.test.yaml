examples:
  fires:
    - command: gh pr diff 7 -- b.txt > part
      exit: 1
      output: accepts at most 1 arg(s), received 2
  silent:
    - command: gh pr diff 7 --stat
      exit: 1
      output: |
        unknown flag: --stat
        Usage:  gh pr diff [<number> | <url> | <branch>] [flags]
        Flags:
              --allow-escape-sequences   Allow printing terminal escape sequences
scenario:
  needs: [gh, git, python3]
  from: [github, github-diff]
  command: gh pr diff 7 -- b.txt > part
  fix: gh pr diff 7 | awk '/^diff --git/ { show = /b.txt/ } show' > part
  check: |
    grep -x +two part
    ! grep a.txt part
