examples:
  fires:
    - command: git push
      exit: 128
      output: |
        fatal: You are not currently on a branch.
        To push the history leading to the current (detached HEAD)
        state now, use
            git push origin HEAD:<name-of-remote-branch>
    - command: git push fork
      exit: 128
      output: |
        fatal: You are not currently on a branch.
        To push the history leading to the current (detached HEAD)
        state now, use
            git push fork HEAD:<name-of-remote-branch>
  silent:
    - command: git pull
      exit: 1
      output: |
        You are not currently on a branch.
        Please specify which branch you want to merge with.
        See git-pull(1) for details.
            git pull <remote> <branch>
    - command: git push
      exit: 128
      output: |
        fatal: The current branch feature has no upstream branch.
        To push the current branch and set the remote as upstream, use
            git push --set-upstream origin feature
        To have this happen automatically for branches without a tracking
        upstream, see 'push.autoSetupRemote' in 'git help config'.
scenario:
  - name: commits on no branch
    needs: [git]
    from: repo-with-remote
    setup: |
      git switch -q --detach
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
    command: git push
    fix: git switch -c change && git push -u origin change
    check: |
      git -C ../origin.git log --branches --format=%s | grep -x mine
      ! git -C ../origin.git cat-file -e main:mine.txt
