examples:
  fires:
    - command: git pull --ff-only
      exit: 128
      output: |
        From ../origin
           45357c0..125c40e  main       -> origin/main
        fatal: Not possible to fast-forward, aborting.
    - command: git pull --ff-only origin main
      exit: 128
      output: |
        hint:
        hint: or:
        hint:
        hint:   git rebase
        hint:
        hint: Disable this message with "git config set advice.diverging false"
        fatal: Not possible to fast-forward, aborting.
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
  - name: both sides have commits
    needs: [git]
    from: repo-cloned-by-teammate
    setup: |
      git clone -q ../origin.git ../mate
      (cd ../mate && echo theirs > theirs.txt && git add . && git commit -qm theirs && git push -q)
      echo mine > mine.txt
      git add mine.txt
      git commit -qm mine
    command: git pull --ff-only
    check: |
      test -f theirs.txt
      test -f mine.txt
  - name: the setting asks for it
    needs: [git]
    from: [repo-with-remote, teammate-pushed, local-commit]
    setup: |
      git config pull.ff only
    command: git pull
    check: |
      test -f theirs.txt
      test -f mine.txt
  - name: main is pulled into a pushed branch
    needs: [git]
    from: [repo-with-remote, feature-branch]
    setup: |
      git push -qu origin feature
      git clone -q -b main ../origin.git ../mate
      (cd ../mate && echo theirs > theirs.txt && git add . && git commit -qm theirs && git push -q)
    command: git pull --ff-only origin main
    expect: no-fix
  - name: a rebase would drop a local merge
    needs: [git]
    from: [repo-with-remote, teammate-pushed, local-merge]
    command: git pull --ff-only
    expect: no-fix
  - name: a new branch would start from the stray commits
    needs: [git]
    from: [repo-with-remote, teammate-pushed, local-commit]
    command: git pull --ff-only && git switch -c feature
    expect: no-fix
  - name: the commits are published in a fork
    needs: [git]
    from: repo-with-remote
    setup: |
      git clone -q --bare ../origin.git ../fork.git && git remote add fork ../fork.git && git fetch -q fork
      git clone -q -b main ../origin.git ../mate
      (cd ../mate && echo theirs > theirs.txt && git add . && git commit -qm theirs && git push -q)
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
      git push -q fork main
    command: git pull --ff-only
    expect: no-fix
  - name: the remote was rewritten, and a rebase would drop a commit
    needs: [git]
    from: repo-with-remote
    setup: |
      git clone -q ../origin.git ../mate
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
      git push -q
      (cd ../mate && git commit -q --allow-empty -m theirs && git push -qf)
    command: git pull --ff-only
    expect: no-fix
