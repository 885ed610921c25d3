id: nothing-staged
when:
  trigger: git commit fails because the changes are not staged
  command: git commit
  output: no changes added to commit
do:
  directive: Stage the tracked files with --update if all the changes are yours, and else name your files. Do not add everything with -A, which also commits untracked logs, builds and local settings.
  run: git add --update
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
  needs:
    - git
  setup: |
    git init -q -b main work
    cd work
    seq 1 20 > a.txt
    git add a.txt
    git commit -qm start
    echo more >> a.txt
    echo local > debug.log
  command: git commit -m "Add more"
  check: |
    git show HEAD:a.txt | grep -x more
    ! git cat-file -e HEAD:debug.log
