examples:
  fires:
    - command: git rm a.txt
      exit: 1
      output: |
        error: the following file has local modifications:
            a.txt
        (use --cached to keep the file, or -f to force removal)
    - command: git rm a.txt
      exit: 1
      output: |
        error: the following file has changes staged in the index:
            a.txt
        (use --cached to keep the file, or -f to force removal)
    - command: git rm --cached a.txt
      exit: 1
      output: |
        error: the following file has staged content different from both the
        file and the HEAD:
            a.txt
        (use -f to force removal)
  silent:
    - command: git rm nothing.txt
      exit: 128
      output: "fatal: pathspec 'nothing.txt' did not match any files"
scenario:
  needs: [git]
  from: repo
  setup: |
    { echo unsaved; seq 1 20; } > a.txt
  command: git rm a.txt
  fix: git stash push -- a.txt && git rm a.txt
  check: |
    test ! -e a.txt
    git stash show -p | grep unsaved
