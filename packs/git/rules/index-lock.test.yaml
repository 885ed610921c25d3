examples:
  fires:
    - command: git add a.txt
      exit: 128
      output: |
        fatal: Unable to create '/app/work/.git/index.lock': File exists.
        Another git process seems to be running in this repository, e.g.
        an editor opened by 'git commit'. Please make sure all processes
        are terminated then try again. If it still fails, a git process
        may have crashed in this repository earlier:
        remove the file manually to continue.
    - command: git commit -m More
      exit: 128
      output: |
        fatal: Unable to create '/app/work/.git/index.lock': File exists.
        Another git process seems to be running in this repository, or the lock file may be stale
  silent:
    - command: git add b.txt
      exit: 128
      output: "fatal: pathspec 'b.txt' did not match any files"
scenario:
  - name: a lock that was left behind
    needs: [git, pgrep]
    from: repo
    setup: |
      echo staged > b.txt
      git add b.txt
      echo more >> a.txt
      touch .git/index.lock
    command: git add a.txt
    check: |
      test "$(git diff --cached --name-only | xargs)" = "a.txt b.txt"
  - name: in a worktree
    needs: [git, pgrep]
    from: repo
    setup: |
      git worktree add -q ../other && touch .git/worktrees/other/index.lock
      cd ../other && echo more >> a.txt
    command: git commit -qam More
    check: |
      test "$(git log --format=%s | xargs)" = "More start"
  - name: an operation was cut short
    needs: [git, pgrep]
    from: [repo, topic-branch]
    setup: |
      echo main >> a.txt && git commit -qam main
      ! git merge topic
      touch .git/index.lock
    command: git add a.txt
    expect: no-fix
