examples:
  fires:
    - command: git pull
      exit: 1
      output: |
        There is no tracking information for the current branch.
        Please specify which branch you want to merge with.
        See git-pull(1) for details.
            git pull <remote> <branch>
        If you wish to set tracking information for this branch you can do so with:
            git branch --set-upstream-to=origin/<branch> feature
    - command: git pull
      exit: 1
      output: |
        There is no tracking information for the current branch.
        Please specify which branch you want to merge with.
        See git-pull(1) for details.
            git pull <remote> <branch>
        If you wish to set tracking information for this branch you can do so with:
            git branch --set-upstream-to=upstream/<branch> feature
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
  - name: pushed without an upstream
    needs: [git]
    from: repo-cloned-by-teammate
    setup: |
      git switch -qc feature
      echo mine > mine.txt
      git add mine.txt
      git commit -qm mine
      git push -q origin feature
      git reset -q --keep HEAD~1
    command: git pull
    check: |
      test -f mine.txt
  - name: never pushed
    needs: [git]
    from: [repo-with-remote, feature-branch]
    command: git pull
    expect: no-fix
  - name: two remotes
    needs: [git]
    from: repo-with-remote
    setup: |
      git clone -q --bare ../origin.git ../fork.git && git remote add fork ../fork.git && git fetch -q fork
      git switch -qc feature
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
      git push -q origin feature
    command: git pull
    expect: no-fix
