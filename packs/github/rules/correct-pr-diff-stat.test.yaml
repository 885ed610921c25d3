examples:
  fires:
    - {command: gh pr diff 7 --stat}
    - {command: gh pr diff --stat 7 --repo acme/shop 2>&1 | tail -5}
  silent:
    - {command: gh pr diff 7 --name-only}
    - {command: gh pr diff 7 --stat -- a.txt}
    - {command: gh pr diff 7 --stat 2>/dev/null || gh pr diff 7 --name-only}
scenario:
  - name: the table is asked for
    needs: [gh, git, python3]
    from: [github, github-diff]
    command: gh pr diff 7 --stat > table
    check: grep "2 files changed" table
  - name: the diff is asked for
    needs: [gh, git, python3]
    from: [github, github-diff]
    command: gh pr diff 7
    expect: silent
