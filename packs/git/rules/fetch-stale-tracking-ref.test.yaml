examples:
  fires:
    - command: git fetch
      exit: 1
      output: |
        error: cannot lock ref 'refs/remotes/origin/fix/login': 'refs/remotes/origin/fix' exists; cannot create 'refs/remotes/origin/fix/login'
        From ../origin
         ! [new branch]      fix/login  -> origin/fix/login  (unable to update local ref)
        error: some local refs could not be updated; try running
         'git remote prune origin' to remove any old, conflicting branches
    - command: git fetch origin
      exit: 1
      output: |
        error: some local refs could not be updated; try running
         'git remote prune origin' to remove any old, conflicting branches
        From ../origin
         ! [new branch]      fix/login  -> origin/fix/login  (unable to update local ref)
  silent:
    - command: git fetch origin nothing
      exit: 128
      output: "fatal: couldn't find remote ref nothing"
scenario:
  - name: origin
    needs: [git]
    from: repo-cloned-by-teammate
    setup: |
      git push -q origin main:fix
      git -C ../origin.git branch -m fix fix/login
    command: git fetch
    check: |
      git rev-parse --verify origin/fix/login
      git rev-parse 'main@{u}'
  - name: another remote
    needs: [git]
    from: repo-with-remote
    setup: |
      git clone -q --bare ../origin.git ../upstream.git && git remote add upstream ../upstream.git && git fetch -q upstream
      git push -q upstream main:fix && git -C ../upstream.git branch -m fix fix/login
      git push -q origin main:old && git -C ../origin.git branch -qd old
    command: git fetch upstream
    check: |
      git rev-parse --verify upstream/fix/login
      git rev-parse --verify origin/old
  - name: a lock, which pruning does not lift
    needs: [git]
    from: [repo-with-remote, teammate-pushed]
    setup: |
      touch .git/refs/remotes/origin/main.lock
    command: git fetch
    expect: silent
