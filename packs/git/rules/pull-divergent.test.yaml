examples:
  fires:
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
    - command: git pull origin main
      exit: 128
      output: |
        hint:   git config pull.ff only       # fast-forward only
        hint:
        hint: You can replace "git config" with "git config --global" to set a default
        hint: preference for all repositories. You can also pass --rebase, --no-rebase,
        hint: or --ff-only on the command line to override the configured default per
        hint: invocation.
        fatal: Need to specify how to reconcile divergent branches.
  silent:
    - command: git pull --ff-only
      exit: 128
      output: |
        From ../origin
           45357c0..125c40e  main       -> origin/main
        fatal: Not possible to fast-forward, aborting.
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
    command: git pull
    check: |
      test -f theirs.txt
      test -f mine.txt
      ! git config --global pull.rebase
  - name: the branch is named
    needs: [git]
    from: [repo-with-remote, feature-branch]
    setup: |
      git push -qu origin feature
      git clone -q -b feature ../origin.git ../mate
      (cd ../mate && echo theirs > theirs.txt && git add . && git commit -qm theirs && git push -q)
      echo more > more.txt && git add more.txt && git commit -qm more
    command: git pull origin feature
    check: |
      test -f theirs.txt
      test -f more.txt
  - name: main is pulled into a pushed branch
    needs: [git]
    from: [repo-with-remote, feature-branch]
    setup: |
      git push -qu origin feature
      git clone -q -b main ../origin.git ../mate
      (cd ../mate && echo theirs > theirs.txt && git add . && git commit -qm theirs && git push -q)
    command: git pull origin main
    expect: no-fix
  - name: a pushed branch that tracks main
    needs: [git]
    from: repo-with-remote
    setup: |
      git switch -qc feature origin/main
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
      git push -q origin feature
      git clone -q -b main ../origin.git ../mate
      (cd ../mate && echo theirs > theirs.txt && git add . && git commit -qm theirs && git push -q)
    command: git pull
    expect: no-fix
  - name: a rebase would drop a local merge
    needs: [git]
    from: [repo-with-remote, teammate-pushed, local-merge]
    command: git pull
    expect: no-fix
  - name: a rebase would undo an amendment
    needs: [git]
    from: [repo-with-remote, local-commit]
    setup: |
      git push -q && git commit -q --amend -m better
    command: git pull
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
    command: git pull
    expect: no-fix
  - name: the remote was rewritten, and a rebase would drop a commit
    needs: [git]
    from: repo-with-remote
    setup: |
      git clone -q ../origin.git ../mate
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
      git push -q
      (cd ../mate && git commit -q --allow-empty -m theirs && git push -qf)
    command: git pull
    expect: no-fix
  - name: a rebase would leave the new tag behind
    needs: [git]
    from: [repo-with-remote, teammate-pushed, local-commit]
    setup: |
      git tag v1.0.0
    command: git pull
    expect: no-fix
