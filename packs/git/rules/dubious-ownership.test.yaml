examples:
  fires:
    - command: git status
      exit: 128
      output: |
        fatal: detected dubious ownership in repository at '/app/work'
        To add an exception for this directory, call:
            git config --global --add safe.directory /app/work
    - command: git log --oneline
      exit: 128
      output: |
        fatal: detected dubious ownership in repository at '/app/work'
        To add an exception for this directory, call:
            git config --global --add safe.directory /app/work
  silent:
    - command: git status
      exit: 128
      output: 'fatal: not a git repository (or any of the parent directories): .git'
scenario:
  - name: at the root
    needs: [git]
    from: repo
    setup: |
      export GIT_CONFIG_GLOBAL="$PWD/../gitconfig"
      git init -q ../stranger
      # Git's own switch for this check: a sandbox has only one user.
      export GIT_TEST_ASSUME_DIFFERENT_OWNER=1
    command: git status
    check: |
      git log -1
      ! git -C ../stranger status
  - name: in a folder below
    needs: [git]
    from: repo
    setup: |
      export GIT_CONFIG_GLOBAL="$PWD/../gitconfig"
      git init -q ../stranger
      mkdir src && cd src
      # Git's own switch for this check: a sandbox has only one user.
      export GIT_TEST_ASSUME_DIFFERENT_OWNER=1
    command: git status
    check: |
      git log -1
      ! git -C ../../stranger status
  - name: a path that cannot be passed on safely
    needs: [git]
    setup: |
      git init -q "my work" && cd "my work"
      export GIT_TEST_ASSUME_DIFFERENT_OWNER=1
    command: git status
    expect: no-fix
