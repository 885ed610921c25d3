examples:
  fires:
    - command: git pull --rebase
      exit: 128
      output: |
        error: cannot pull with rebase: You have unstaged changes.
        error: please commit or stash them.
    - command: git pull
      exit: 1
      output: |
        From ../origin
           987f43a..4164607  main       -> origin/main
        error: Your local changes to the following files would be overwritten by merge:
            a.txt
        Please commit your changes or stash them before you merge.
        Aborting
        Updating 987f43a..4164607
    - command: git pull --rebase
      exit: 128
      output: |
        error: cannot pull with rebase: Your index contains uncommitted changes.
        error: please commit or stash them.
  silent:
    - command: git pull
      exit: 128
      output: |
        hint:   git config pull.ff only       # fast-forward only
        hint:
        hint: You can replace "git config" with "git config --global" to set a default
        hint: preference for all repositories. You can also pass --rebase, --no-rebase,
        hint: or --ff-only on the command line to override the configured default per
        hint: invocation.
        fatal: Need to specify how to reconcile divergent branches.
scenario:
  - name: uncommitted changes
    needs: [git]
    from: repo-cloned-by-teammate
    setup: |
      git clone -q ../origin.git ../mate
      (cd ../mate && echo theirs >> a.txt && git commit -qam theirs && git push -q)
      { echo unsaved; seq 1 20; } > a.txt
    command: git pull --rebase
    check: |
      grep -qx unsaved a.txt
      grep -qx theirs a.txt
  - name: before a push
    needs: [git]
    from: [repo-with-remote, teammate-pushed, local-commit]
    setup: |
      { echo unsaved; seq 1 20; } > a.txt
    command: git pull --rebase && git push
    check: |
      git -C ../origin.git cat-file -e main:mine.txt
      grep -qx unsaved a.txt
  - name: a commit follows, and could take conflict markers
    needs: [git]
    from: [repo-with-remote, teammate-pushed, local-commit]
    setup: |
      { echo unsaved; seq 1 20; } > a.txt
    command: git pull --rebase && git commit -am More
    expect: no-fix
  - name: both sides changed the same lines
    needs: [git]
    from: repo-with-remote
    setup: |
      git clone -q -b main ../origin.git ../mate
      (cd ../mate && echo theirs >> a.txt && git commit -qam theirs && git push -q)
      echo unsaved >> a.txt
    command: git pull
    expect: no-fix
