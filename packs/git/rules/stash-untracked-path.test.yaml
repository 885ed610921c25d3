examples:
  fires:
    - command: git stash push -- a.txt new.txt
      exit: 1
      output: |
        error: pathspec ':(,prefix:0)new.txt' did not match any file(s) known to git
        Did you forget to 'git add'?
  silent:
    - command: git stash push --all --staged
      exit: 1
      output: Can't use --staged and --include-untracked or --all at the same time
scenario:
  needs: [git]
  from: repo
  setup: |
    { echo unsaved; seq 1 20; } > a.txt
    echo new > new.txt && echo notes > notes.txt
  command: git stash push -- a.txt new.txt
  fix: git stash push --include-untracked -- a.txt new.txt
  check: |
    test ! -e new.txt
    test -f notes.txt
    git show 'stash^3:new.txt'
