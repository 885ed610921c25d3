examples:
  fires:
    - command: git stash && ls > ../before; git stash pop
      exit: 1
      output: |
        No local changes to save
        No stash entries found.
  silent:
    - command: git stash pop
      exit: 1
      output: |
        error: Your local changes to the following files would be overwritten by merge:
            a.txt
        Please commit your changes or stash them before you merge.
        Aborting
scenario:
  needs: [git]
  from: repo
  setup: |
    echo new > new.txt
  command: git stash && ls > ../before; git stash pop
  fix: git worktree add --detach ../base HEAD && ls ../base > ../before
  check: |
    test "$(cat ../before)" = a.txt
    test -f new.txt
