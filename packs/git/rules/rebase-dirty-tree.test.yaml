examples:
  fires:
    - command: git rebase topic
      exit: 1
      output: |
        error: cannot rebase: You have unstaged changes.
        error: Please commit or stash them.
    - command: git rebase topic
      exit: 1
      output: |
        error: cannot rebase: Your index contains uncommitted changes.
        error: Please commit or stash them.
  silent:
    - command: git rebase nothing
      exit: 128
      output: "fatal: invalid upstream 'nothing'"
scenario:
  - name: uncommitted changes
    needs: [git]
    from: repo
    setup: |
      git switch -qc topic
      echo topic >> a.txt
      git commit -qam topic
      git switch -q main
      echo mine > mine.txt
      git add mine.txt
      git commit -qm mine
      { echo unsaved; seq 1 20; } > a.txt
    command: git rebase topic
    check: |
      grep -qx unsaved a.txt
      git merge-base --is-ancestor topic HEAD
  - name: a commit follows, and could take conflict markers
    needs: [git]
    from: [repo, topic-branch]
    setup: |
      { echo unsaved; seq 1 20; } > a.txt
    command: git rebase topic && git commit -am More
    expect: no-fix
  - name: a merge is under way
    needs: [git]
    from: [repo, topic-branch]
    setup: |
      echo main >> a.txt && git commit -qam main
      ! git merge topic
      { seq 1 20; echo both; } > a.txt && git add a.txt
    command: git rebase topic
    expect: no-fix
