examples:
  fires:
    - command: git switch topic
      exit: 1
      output: |
        error: Your local changes to the following files would be overwritten by checkout:
            a.txt
        Please commit your changes or stash them before you switch branches.
        Aborting
    - command: git checkout topic
      exit: 1
      output: |
        error: Your local changes to the following files would be overwritten by checkout:
            a.txt
        Please commit your changes or stash them before you switch branches.
        Aborting
  silent:
    - command: git switch nothing
      exit: 128
      output: 'fatal: invalid reference: nothing'
scenario:
  - name: uncommitted changes
    needs: [git]
    from: repo
    setup: |
      git switch -qc topic
      echo topic >> a.txt
      git commit -qam topic
      git switch -q main
      { echo unsaved; seq 1 20; } > a.txt
    command: git switch topic
    check: |
      test "$(git branch --show-current)" = topic
      grep -x unsaved a.txt || git show stash:a.txt | grep -x unsaved
  - name: the changes were to be committed there
    needs: [git]
    from: [repo, topic-branch]
    setup: |
      { echo unsaved; seq 1 20; } > a.txt
    command: git switch topic && git commit -am More
    expect: no-fix
  - name: the changes were to start a new branch
    needs: [git]
    from: [repo, topic-branch]
    setup: |
      { echo unsaved; seq 1 20; } > a.txt
    command: git checkout -b more topic
    expect: no-fix
  - name: an untracked file is in the way too
    needs: [git]
    from: repo
    setup: |
      git switch -qc topic && echo topic | tee -a a.txt > b.txt && git add . && git commit -qm topic && git switch -q main
      echo unsaved >> a.txt
      touch b.txt
    command: git switch topic
    expect: no-fix
