examples:
  fires:
    - command: git status --short
      exit: 128
      output: |
        fatal: Unable to read current working directory: No such file or directory
    - command: pwd -P
      exit: 1
      output: |
        pwd: error retrieving current directory: getcwd: cannot access parent directories: No such file or directory
    - command: npm test
      exit: 7
      output: |
        Error: ENOENT: no such file or directory, uv_cwd
  silent:
    - command: git status
      exit: 128
      output: |
        fatal: not a git repository (or any of the parent directories): .git
scenario:
  needs: [git]
  setup: |
    top=$PWD
    git init -q && mkdir build && cd build && rmdir ../build
  command: git status --short
  fix: cd "$top" && git status --short
  check: |
    git rev-parse --git-dir
