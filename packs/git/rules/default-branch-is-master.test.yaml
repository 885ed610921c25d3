examples:
  fires:
    - command: git diff main -- a.txt
      exit: 128
      output: "fatal: bad revision 'main'"
    - command: git diff main...HEAD -- a.txt
      exit: 128
      output: "fatal: bad revision 'main...HEAD'"
    - command: git diff origin/main -- a.txt
      exit: 128
      output: "fatal: bad revision 'origin/main'"
    - command: git diff origin/main...HEAD -- a.txt
      exit: 128
      output: "fatal: bad revision 'origin/main...HEAD'"
    - command: git checkout main
      exit: 1
      output: "error: pathspec 'main' did not match any file(s) known to git"
    - command: git switch main
      exit: 128
      output: 'fatal: invalid reference: main'
    - command: git diff main...HEAD
      exit: 128
      output: |
        fatal: ambiguous argument 'main...HEAD': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
    - command: git diff main
      exit: 128
      output: |
        fatal: ambiguous argument 'main': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
    - command: git log origin/main..HEAD
      exit: 128
      output: |
        fatal: ambiguous argument 'origin/main..HEAD': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
    - command: git diff origin/main
      exit: 128
      output: |
        fatal: ambiguous argument 'origin/main': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
    - command: git merge main
      exit: 1
      output: 'merge: main - not something we can merge'
    - command: git rebase main
      exit: 128
      output: "fatal: invalid upstream 'main'"
    - command: git rebase origin/main
      exit: 128
      output: "fatal: invalid upstream 'origin/main'"
    - command: git pull origin main
      exit: 1
      output: "fatal: couldn't find remote ref main"
    - command: git checkout -b topic main
      exit: 128
      output: "fatal: 'main' is not a commit and a branch 'topic' cannot be created from it"
    - command: git show main:a.txt
      exit: 128
      output: "fatal: invalid object name 'main'."
    - command: git merge-base main HEAD
      exit: 128
      output: 'fatal: Not a valid object name main'
    - command: git merge-base origin/main HEAD
      exit: 128
      output: 'fatal: Not a valid object name origin/main'
  silent:
    - command: git switch nothing
      exit: 128
      output: 'fatal: invalid reference: nothing'
scenario:
  - name: switching to it
    needs: [git]
    from: remote-on-master
    command: git checkout main
    check: |
      test "$(git branch --show-current)" = master
      ! git rev-parse -q --verify main
  - name: comparing with it
    needs: [git]
    from: remote-on-master
    command: git diff main...HEAD
    expect: no-fix
  - name: the rest of the line names it too
    needs: [git]
    from: remote-on-master
    command: git checkout main && git pull origin main
    expect: no-fix
  - name: it is only not checked out
    needs: [git]
    from: remote-on-master
    setup: |
      git push -q origin master:main
    command: git diff main...HEAD
    expect: silent
