examples:
  fires:
    - command: git push
      exit: 128
      output: |
        fatal: The current branch feature has no upstream branch.
        To push the current branch and set the remote as upstream, use
            git push --set-upstream origin feature
        To have this happen automatically for branches without a tracking
        upstream, see 'push.autoSetupRemote' in 'git help config'.
    - command: git push 2>&1 | tail -8
      exit: 0
      output: |
        fatal: The current branch feature has no upstream branch.
        To push the current branch and set the remote as upstream, use
            git push --set-upstream origin feature
        To have this happen automatically for branches without a tracking
        upstream, see 'push.autoSetupRemote' in 'git help config'.
    - command: git push
      exit: 128
      output: |
        fatal: The current branch feature has no upstream branch.
        To push the current branch and set the remote as upstream, use
            git push --set-upstream upstream feature
        To have this happen automatically for branches without a tracking
        upstream, see 'push.autoSetupRemote' in 'git help config'.
  silent:
    - command: git push
      exit: 1
      output: " ! [rejected]        main -> main (fetch first)\nerror: failed to push some refs to '../origin.git'\nhint: Updates were rejected because the remote contains work that you do\nhint: not have locally. This is usually caused by another repository pushing\nhint: to the same ref. You may want to first integrate the remote changes\nhint: (e.g., 'git pull ...') before pushing again.\nhint: See the 'Note about fast-forwards' in 'git push --help' for details.\n"
    - command: git pull
      exit: 1
      output: |
        There is no tracking information for the current branch.
        Please specify which branch you want to merge with.
        See git-pull(1) for details.
            git pull <remote> <branch>
        If you wish to set tracking information for this branch you can do so with:
            git branch --set-upstream-to=origin/<branch> feature
scenario:
  - name: a new branch
    needs: [git]
    from: [repo-with-remote, feature-branch]
    command: git push
    check: |
      git -C ../origin.git cat-file -e feature:mine.txt
      ! git -C ../origin.git cat-file -e main:mine.txt
      git rev-parse '@{u}'
  - name: after a commit on the same line
    needs: [git]
    from: repo-with-remote
    setup: |
      git switch -qc fix/login
      echo mine > mine.txt
    command: git add -A && git commit -qm mine && git push
    check: |
      git -C ../origin.git cat-file -e fix/login:mine.txt
      test "$(git log --format=%s | xargs)" = "mine start"
  - name: the remote has another name
    needs: [git]
    from: repo
    setup: |
      git init -q --bare -b main ../company.git && git remote add company ../company.git && git push -qu company main
      git config remote.pushDefault company
      git switch -qc feature
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
    command: git push
    expect: no-fix
  - name: options that the fix would drop
    needs: [git]
    from: [repo-with-remote, feature-branch]
    command: git push --follow-tags
    expect: no-fix
  - name: origin is the fork
    needs: [git]
    from: repo-with-remote
    setup: |
      git clone -q --bare ../origin.git ../upstream.git && git remote add upstream ../upstream.git && git fetch -q upstream
      git switch -qc feature
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
    command: git push
    check: |
      git -C ../origin.git cat-file -e feature:mine.txt
      ! git -C ../upstream.git rev-parse -q --verify feature
  - name: origin is the project, and the fork is a second remote
    needs: [git]
    from: repo-with-remote
    setup: |
      git clone -q --bare ../origin.git ../fork.git && git remote add fork ../fork.git && git fetch -q fork
      git switch -qc feature
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
    command: git push
    expect: no-fix
