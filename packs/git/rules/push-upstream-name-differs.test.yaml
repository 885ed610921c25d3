examples:
  fires:
    - command: git push
      exit: 128
      output: |
        fatal: The upstream branch of your current branch does not match
        the name of your current branch.  To push to the upstream branch
        on the remote, use
            git push origin HEAD:main
        To push to the branch of the same name on the remote, use
            git push origin HEAD
        To choose either option permanently, see push.default in 'git help config'.
    - command: git push
      exit: 128
      output: |
        fatal: The upstream branch of your current branch does not match
        the name of your current branch.  To push to the upstream branch
        on the remote, use
            git push upstream HEAD:main
        To push to the branch of the same name on the remote, use
            git push upstream HEAD
        To choose either option permanently, see push.default in 'git help config'.
        To avoid automatically configuring an upstream branch when its name
        won't match the local branch, see option 'simple' of branch.autoSetupMerge
        in 'git help config'.
  silent:
    - command: git push
      exit: 128
      output: |
        fatal: The current branch feature has no upstream branch.
        To push the current branch and set the remote as upstream, use
            git push --set-upstream origin feature
        To have this happen automatically for branches without a tracking
        upstream, see 'push.autoSetupRemote' in 'git help config'.
scenario:
  - name: started from origin/main
    needs: [git]
    from: repo-with-remote
    setup: |
      git switch -qc feature origin/main
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
    command: git push
    check: |
      git -C ../origin.git cat-file -e feature:mine.txt
      ! git -C ../origin.git cat-file -e main:mine.txt
  - name: a fork
    needs: [git]
    from: repo-with-remote
    setup: |
      git clone -q --bare ../origin.git ../upstream.git && git remote add upstream ../upstream.git && git fetch -q upstream
      git switch -qc feature upstream/main
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
    command: git push
    expect: no-fix
  - name: a local name for a shared branch
    needs: [git]
    from: repo-with-remote
    setup: |
      git push -q origin main:login-form && git switch -qc review origin/login-form
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
    command: git push
    expect: no-fix
  - name: the default branch was renamed
    needs: [git]
    from: repo-with-remote
    setup: |
      git branch -m master
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
    command: git push
    expect: no-fix
