examples:
  fires:
    - command: git commit -m "Add more"
      exit: 1
      output: "  (use \"git add <file>...\" to update what will be committed)\n  (use \"git restore <file>...\" to discard changes in working directory)\n    modified:   a.txt\nUntracked files:\n  (use \"git add <file>...\" to include in what will be committed)\n    debug.log\nno changes added to commit (use \"git add\" and/or \"git commit -a\")\n"
  silent:
    - command: git commit -m Nothing
      exit: 1
      output: |
        On branch main
        nothing to commit, working tree clean
scenario:
  - name: one changed file
    needs: [git]
    from: repo
    setup: |
      echo more >> a.txt
    command: git commit -m "Add more"
    check: |
      git show HEAD:a.txt | grep -x more
  - name: a new file, and the user's own edit
    needs: [git]
    from: repo
    setup: |
      { echo unsaved; seq 1 20; } > a.txt
      echo new > new.txt
    command: git commit -m "Add new"
    expect: no-fix
  - name: several changed files
    needs: [git]
    from: [repo, local-commit]
    setup: |
      { echo unsaved; seq 1 20; } > a.txt
      echo more >> mine.txt
    command: git commit -m More
    expect: no-fix
  - name: the file that was meant is committed already
    needs: [git]
    from: [repo, local-commit]
    setup: |
      { echo unsaved; seq 1 20; } > a.txt
    command: git add mine.txt && git commit -m Mine
    expect: no-fix
  - name: the status hides a new file
    needs: [git]
    from: repo
    setup: |
      git config status.showUntrackedFiles no
      echo unsaved >> a.txt
      echo new > new.txt
    command: git commit -m "Add new"
    expect: no-fix
