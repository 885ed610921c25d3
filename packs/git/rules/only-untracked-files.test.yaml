examples:
  fires:
    - command: git commit -am "Add notes"
      exit: 1
      output: |
        On branch main
        Untracked files:
          (use "git add <file>..." to include in what will be committed)
            notes.txt
        nothing added to commit but untracked files present (use "git add" to track)
  silent:
    - command: git commit -m Nothing
      exit: 1
      output: |
        On branch main
        nothing to commit, working tree clean
scenario:
  needs: [git]
  from: repo
  setup: |
    echo new > notes.txt && echo local > debug.log
  command: git commit -am "Add notes"
  fix: git add notes.txt && git commit -m "Add notes"
  check: |
    git cat-file -e HEAD:notes.txt
    ! git cat-file -e HEAD:debug.log
