examples:
  fires:
    - command: git clone origin.git work
      exit: 128
      output: "fatal: destination path 'work' already exists and is not an empty directory."
  silent:
    - command: git clone nothing.git new
      exit: 128
      output: "fatal: repository 'nothing.git' does not exist"
scenario:
  needs: [git]
  from: [repo-with-remote, teammate-pushed]
  setup: |
    echo unsaved > notes.txt && cd ..
  command: git clone origin.git work
  fix: git -C work remote -v && git -C work pull --ff-only
  check: |
    test -f work/theirs.txt
    test -f work/notes.txt
