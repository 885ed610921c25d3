examples:
  fires:
    - command: git add a.txt src/b.txt
      exit: 128
      output: "fatal: pathspec 'src/b.txt' did not match any files"
    - command: git rm b.txt
      exit: 128
      output: "fatal: pathspec 'b.txt' did not match any files"
  silent:
    - command: git checkout b.txt
      exit: 1
      output: "error: pathspec 'b.txt' did not match any file(s) known to git"
scenario:
  needs: [git]
  from: repo
  setup: |
    git mv a.txt b.txt && echo new > new.txt && echo local > debug.log
  command: git add a.txt new.txt
  fix: git add new.txt
  check: |
    test "$(git diff --cached --name-only | xargs)" = "b.txt new.txt"
