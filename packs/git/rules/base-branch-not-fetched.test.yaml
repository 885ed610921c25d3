examples:
  fires:
    - command: git diff --name-only origin/main...HEAD > ../changed
      exit: 128
      output: |
        fatal: ambiguous argument 'origin/main...HEAD': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
    - command: git log origin/main..HEAD
      exit: 128
      output: |
        fatal: ambiguous argument 'origin/main..HEAD': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
    - command: git log origin/main
      exit: 128
      output: |
        fatal: ambiguous argument 'origin/main': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
    - command: git merge-base origin/main HEAD
      exit: 128
      output: 'fatal: Not a valid object name origin/main'
  silent:
    - command: git diff nothing
      exit: 128
      output: |
        fatal: ambiguous argument 'nothing': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
scenario:
  - name: a single-branch clone
    needs: [git]
    from: [repo-with-remote, feature-branch]
    setup: |
      echo more >> a.txt && git commit -qam more && git push -q origin feature
      git clone -q --single-branch -b feature "file://$PWD/../origin.git" ../ci && cd ../ci
    command: git diff --name-only origin/main...HEAD > ../changed
    check: |
      test "$(xargs < ../changed)" = "a.txt mine.txt"
  - name: a shallow clone
    needs: [git]
    from: [repo-with-remote, feature-branch]
    setup: |
      echo more >> a.txt && git commit -qam more && git push -q origin feature
      git clone -q --depth 1 -b feature "file://$PWD/../origin.git" ../ci && cd ../ci
    command: git diff --name-only origin/main...HEAD > ../changed
    check: |
      test "$(xargs < ../changed)" = "a.txt mine.txt"
  - name: the default branch is master
    needs: [git]
    from: remote-on-master
    command: git diff origin/main...HEAD
    expect: silent
  - name: the branch was never pushed
    needs: [git]
    from: [repo-with-remote, feature-branch]
    command: git log origin/feature..HEAD
    expect: no-fix
