examples:
  fires:
    - command: git push
      exit: 1
      output: |
        To ../origin.git
         ! [rejected]        main -> main (fetch first)
        error: failed to push some refs to '../origin.git'
        hint: Updates were rejected because the remote contains work that you do
        hint: not have locally. This is usually caused by another repository pushing
        hint: to the same ref. You may want to first integrate the remote changes
        hint: (e.g., 'git pull ...') before pushing again.
    - command: git push origin main
      exit: 1
      output: |
        To ../origin.git
         ! [rejected]        main -> main (non-fast-forward)
        error: failed to push some refs to '../origin.git'
        hint: Updates were rejected because the tip of your current branch is behind
        hint: its remote counterpart. If you want to integrate the remote changes,
        hint: use 'git pull' before pushing again.
        hint: See the 'Note about fast-forwards' in 'git push --help' for details.
  silent:
    - command: git push
      exit: 128
      output: |
        fatal: The current branch feature has no upstream branch.
        To push the current branch and set the remote as upstream, use
            git push --set-upstream origin feature
        To have this happen automatically for branches without a tracking
        upstream, see 'push.autoSetupRemote' in 'git help config'.
    - command: git push origin nothing
      exit: 1
      output: |
        error: src refspec nothing does not match any
        error: failed to push some refs to '../origin.git'
scenario:
  - name: someone else pushed
    needs: [git]
    from: [repo-with-remote, teammate-pushed, local-commit]
    command: git push
    check: |
      git -C ../origin.git cat-file -e main:theirs.txt
      git -C ../origin.git cat-file -e main:mine.txt
  - name: after a commit on the same line
    needs: [git]
    from: [repo-with-remote, teammate-pushed]
    setup: |
      echo mine > mine.txt
    command: git add -A && git commit -qm mine && git push origin main
    check: |
      git -C ../origin.git cat-file -e main:theirs.txt
      git -C ../origin.git cat-file -e main:mine.txt
  - name: from outside the repository
    needs: [git]
    from: [repo-with-remote, teammate-pushed, local-commit]
    setup: |
      cd .. && origin=$PWD/origin.git
    command: cd work && git push
    check: |
      git --git-dir="$origin" cat-file -e main:theirs.txt
      git --git-dir="$origin" cat-file -e main:mine.txt
  - name: a rebase would drop a local merge
    needs: [git]
    from: [repo-with-remote, teammate-pushed, local-merge]
    command: git push
    expect: no-fix
  - name: a pull would undo an amendment
    needs: [git]
    from: [repo-with-remote, local-commit]
    setup: |
      git push -q && git commit -q --amend -m better
    command: git push
    expect: no-fix
  - name: the pushed branch was rebased on main
    needs: [git]
    from: [repo-with-remote, feature-branch]
    setup: |
      git push -qu origin feature
      git clone -q -b main ../origin.git ../mate
      (cd ../mate && echo theirs > theirs.txt && git add . && git commit -qm theirs && git push -q)
      git pull -q --rebase origin main
    command: git push
    expect: no-fix
  - name: the branch tracks main
    needs: [git]
    from: repo-with-remote
    setup: |
      git switch -qc feature origin/main && git push -q origin feature
      git clone -q -b feature ../origin.git ../mate
      (cd ../mate && echo theirs > theirs.txt && git add . && git commit -qm theirs && git push -q)
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
    command: git push origin feature
    expect: no-fix
  - name: another remote
    needs: [git]
    from: repo-with-remote
    setup: |
      git clone -q --bare ../origin.git ../fork.git && git remote add fork ../fork.git && git fetch -q fork
      git clone -q -b main ../fork.git ../mate
      (cd ../mate && echo theirs > theirs.txt && git add . && git commit -qm theirs && git push -q)
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
    command: git push fork main
    expect: no-fix
  - name: another branch is pushed
    needs: [git]
    from: [repo-with-remote, teammate-pushed, local-commit]
    setup: |
      git switch -qc feature && git push -qu origin feature
    command: git push origin main
    expect: no-fix
  - name: uncommitted changes
    needs: [git]
    from: [repo-with-remote, teammate-pushed, local-commit]
    setup: |
      { echo unsaved; seq 1 20; } > a.txt
    command: git push
    expect: no-fix
  - name: a rebase would leave the new tag behind
    needs: [git]
    from: [repo-with-remote, teammate-pushed, local-commit]
    setup: |
      git tag -a v1.0.0 -m Release
    command: git push && git push --tags
    expect: no-fix
