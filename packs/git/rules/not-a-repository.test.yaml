examples:
  fires:
    - command: git status
      exit: 128
      output: 'fatal: not a git repository (or any of the parent directories): .git'
    - command: git log --oneline
      exit: 128
      output: 'fatal: not a git repository (or any of the parent directories): .git'
  silent:
    - command: git log
      exit: 128
      output: "fatal: your current branch 'master' does not have any commits yet"
    - command: git rev-parse --is-inside-work-tree
      exit: 128
      output: |
        fatal: not a git repository (or any of the parent directories): .git
scenario:
  needs: [git]
  from: repo
  setup: |
    cd ..
  command: git log --format=%s > subjects
  fix: git -C "$(dirname "$(find . -maxdepth 3 -name .git)")" log --format=%s > subjects
  check: |
    grep -x start subjects
    test ! -e .git
