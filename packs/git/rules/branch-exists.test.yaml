examples:
  fires:
    - command: git checkout -b topic
      exit: 128
      output: "fatal: a branch named 'topic' already exists"
    - command: git switch -c topic
      exit: 128
      output: "fatal: a branch named 'topic' already exists"
  silent:
    - command: git checkout -b a..b
      exit: 128
      output: "fatal: 'a..b' is not a valid branch name"
scenario:
  - name: made earlier
    needs: [git]
    from: repo
    setup: |
      git switch -qc topic
      echo topic >> a.txt
      git commit -qam topic
      git switch -q main
    command: git checkout -b topic
    check: |
      test "$(git branch --show-current)" = topic
      grep -qx topic a.txt
  - name: it was to start somewhere else
    needs: [git]
    from: [repo, topic-branch, local-commit]
    command: git checkout -b topic main
    expect: no-fix
  - name: a commit would land on the old branch
    needs: [git]
    from: [repo, topic-branch]
    setup: |
      echo new > new.txt
    command: git checkout -b topic && git add . && git commit -m New
    expect: no-fix
  - name: another worktree has it
    needs: [git]
    from: repo
    setup: |
      git worktree add -q ../topic
    command: git switch -c topic
    expect: no-fix
