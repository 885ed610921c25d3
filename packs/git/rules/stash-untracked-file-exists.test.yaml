examples:
  fires:
    - command: git stash pop
      exit: 1
      output: |
        notes.txt already exists, no checkout
        error: could not restore untracked files from stash
        On branch main
        Changes not staged for commit:
  silent:
    - command: git stash pop
      exit: 1
      output: No stash entries found.
scenario:
  needs: [git]
  from: repo
  setup: |
    echo first > notes.txt && echo stashed >> a.txt && git stash -qu
    echo second > notes.txt
  command: git stash pop
  fix: git show 'stash^3:notes.txt' >> notes.txt
  check: |
    git stash list | grep stash
    test "$(xargs < notes.txt)" = "second first"
