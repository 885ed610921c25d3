examples:
  fires:
    - command: git stash pop
      exit: 1
      output: |
        Auto-merging a.txt
        CONFLICT (content): Merge conflict in a.txt
        On branch main
        Unmerged paths:
  silent:
    - command: git stash pop
      exit: 1
      output: No stash entries found.
scenario:
  needs: [git, perl]
  from: repo
  setup: |
    echo stashed >> a.txt && git stash -q
    echo later >> a.txt && git commit -qam later
  command: git stash pop
  fix: perl -ni -e 'print unless /^[<=>]{7}/' a.txt && git restore --staged a.txt
  check: |
    grep -x stashed a.txt
    grep -x later a.txt
    test "$(git status --porcelain)" = " M a.txt"
