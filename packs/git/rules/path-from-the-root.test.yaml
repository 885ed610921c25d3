examples:
  fires:
    - command: git add cli/version && git commit -qm Bump
      exit: 128
      output: |
        warning: could not open directory 'cli/cli/': No such file or directory
        fatal: pathspec 'cli/version' did not match any files
    - command: git diff cli/version | grep -x +2
      exit: 1
      output: |
        fatal: ambiguous argument 'cli/version': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
  silent:
    - command: git switch nothing
      exit: 128
      output: 'fatal: invalid reference: nothing'
scenario:
  - name: adding
    needs: [git]
    from: repo
    setup: |
      mkdir cli && echo 1 > cli/version && git add cli && git commit -qm cli
      echo 2 > cli/version && cd cli
      echo local > debug.log
    command: git add cli/version && git commit -qm Bump
    check: |
      test "$(git log -1 --format=%s)" = Bump
      test "$(git show --format= --name-only)" = cli/version
  - name: comparing
    needs: [git]
    from: repo
    setup: |
      mkdir cli && echo 1 > cli/version && git add cli && git commit -qm cli
      echo 2 > cli/version && cd cli
    command: git diff cli/version | grep -x +2
    check: |
      test "$(git status --porcelain)" = " M cli/version"
  - name: the rest of the line stays in the folder
    needs: [git]
    from: repo
    setup: |
      mkdir cli && echo 1 > cli/version && git add cli && git commit -qm cli
      echo 2 > cli/version && echo mine >> a.txt && cd cli
    command: git diff cli/version && git add .
    check: |
      test "$(git diff --cached --name-only)" = cli/version
  - name: a dot would mean more at the root
    needs: [git]
    from: repo
    setup: |
      mkdir cli && echo 1 > cli/version && git add cli && git commit -qm cli
      echo 2 > cli/version && cd cli
    command: git add . cli/version
    expect: no-fix
  - name: no such file anywhere
    needs: [git]
    from: repo
    setup: |
      mkdir cli && echo 1 > cli/version && git add cli && git commit -qm cli
      echo 2 > cli/version && cd cli
    command: git add docs/nothing
    expect: silent
  - name: the folder is named twice, and the file is missing too
    needs: [git]
    from: repo
    setup: mkdir cli && cd cli
    command: git add cli/nothing
    expect: no-fix
