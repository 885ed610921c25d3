examples:
  fires:
    - command: git merge topic
      exit: 1
      output: |
        error: Your local changes to the following files would be overwritten by merge:
            a.txt
        Please commit your changes or stash them before you merge.
        Aborting
        Updating c70214b..8e24fa7
  silent:
    - command: git merge topic
      exit: 1
      output: |
        Auto-merging a.txt
        CONFLICT (content): Merge conflict in a.txt
        Automatic merge failed; fix conflicts and then commit the result.
scenario:
  - name: uncommitted changes
    needs: [git]
    from: repo
    setup: |
      git switch -qc topic
      echo topic >> a.txt
      git commit -qam topic
      git switch -q main
      { echo unsaved; seq 1 20; } > a.txt
    command: git merge topic
    fix: git merge --autostash topic
    check: |
      grep -qx unsaved a.txt
      grep -qx topic a.txt
