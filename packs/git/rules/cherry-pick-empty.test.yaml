examples:
  fires:
    - command: git cherry-pick main..topic
      exit: 1
      output: |
        The previous cherry-pick is now empty, possibly due to conflict resolution.
        If you wish to commit it anyway, use:
            git commit --allow-empty
        Otherwise, please use 'git cherry-pick --skip'
        On branch main
        Cherry-pick currently in progress.
          (run "git cherry-pick --continue" to continue)
  silent:
    - command: git cherry-pick topic
      exit: 1
      output: |
        error: could not apply 72be1fa... topic
        hint: After resolving the conflicts, mark them with
        hint: "git add/rm <pathspec>", then run
        hint: "git cherry-pick --continue".
        hint: You can instead skip this commit with "git cherry-pick --skip".
        hint: To abort and get back to the state before "git cherry-pick",
        hint: run "git cherry-pick --abort".
scenario:
  - name: in a range
    needs: [git]
    from: repo
    setup: |
      git switch -qc topic
      echo topic >> a.txt
      git commit -qam topic
      git switch -q main
      git switch -q topic
      echo mine > mine.txt
      git add mine.txt
      git commit -qm mine
      git switch -q main
      echo topic >> a.txt
      git commit -qam same
    command: git cherry-pick main..topic
    check: |
      test "$(git log --format=%s | xargs)" = "mine same start"
  - name: one commit, and uncommitted changes
    needs: [git]
    from: [repo, topic-branch]
    setup: |
      echo topic >> a.txt && git commit -qam same
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
      echo unsaved >> mine.txt
    command: git cherry-pick topic
    check: |
      grep -qx unsaved mine.txt
      ! git rev-parse -q --verify CHERRY_PICK_HEAD
  - name: a conflict
    needs: [git]
    from: [repo, topic-branch]
    setup: |
      echo main >> a.txt && git commit -qam main
    command: git cherry-pick topic
    expect: silent
