examples:
  fires:
    - command: git stash pop
      exit: 1
      output: |
        error: Your local changes to the following files would be overwritten by merge:
            a.txt
        Please commit your changes or stash them before you merge.
        Aborting
  silent:
    - command: git stash pop
      exit: 1
      output: No stash entries found.
scenario:
  needs: [git]
  from: repo
  setup: |
    echo stashed >> a.txt && git stash -q
    { echo unsaved; seq 1 20; } > a.txt
  command: git stash pop
  fix: git add a.txt && git stash pop
  check: |
    grep -x stashed a.txt
    grep -x unsaved a.txt
