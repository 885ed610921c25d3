examples:
  fires:
    - command: git diff master -- a.txt
      exit: 128
      output: "fatal: bad revision 'master'"
    - command: git diff master...HEAD -- a.txt
      exit: 128
      output: "fatal: bad revision 'master...HEAD'"
    - command: git diff origin/master -- a.txt
      exit: 128
      output: "fatal: bad revision 'origin/master'"
    - command: git diff origin/master...HEAD -- a.txt
      exit: 128
      output: "fatal: bad revision 'origin/master...HEAD'"
    - command: git checkout master
      exit: 1
      output: "error: pathspec 'master' did not match any file(s) known to git"
    - command: git switch master
      exit: 128
      output: 'fatal: invalid reference: master'
    - command: git diff master...HEAD
      exit: 128
      output: |
        fatal: ambiguous argument 'master...HEAD': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
    - command: git diff master
      exit: 128
      output: |
        fatal: ambiguous argument 'master': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
    - command: git log origin/master..HEAD
      exit: 128
      output: |
        fatal: ambiguous argument 'origin/master..HEAD': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
    - command: git diff origin/master
      exit: 128
      output: |
        fatal: ambiguous argument 'origin/master': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
    - command: git merge master
      exit: 1
      output: 'merge: master - not something we can merge'
    - command: git rebase master
      exit: 128
      output: "fatal: invalid upstream 'master'"
    - command: git rebase origin/master
      exit: 128
      output: "fatal: invalid upstream 'origin/master'"
    - command: git pull origin master
      exit: 1
      output: "fatal: couldn't find remote ref master"
    - command: git checkout -b topic master
      exit: 128
      output: "fatal: 'master' is not a commit and a branch 'topic' cannot be created from it"
    - command: git show master:a.txt
      exit: 128
      output: "fatal: invalid object name 'master'."
    - command: git merge-base master HEAD
      exit: 128
      output: 'fatal: Not a valid object name master'
    - command: git merge-base origin/master HEAD
      exit: 128
      output: 'fatal: Not a valid object name origin/master'
  silent:
    - command: git switch nothing
      exit: 128
      output: 'fatal: invalid reference: nothing'
scenario:
  - name: switching to it
    needs: [git]
    from: [repo-with-remote, feature-branch]
    command: git checkout master
    check: |
      test "$(git branch --show-current)" = main
      ! git rev-parse -q --verify master
  - name: comparing with it
    needs: [git]
    from: [repo-with-remote, feature-branch]
    command: git diff master...HEAD
    expect: no-fix
  - name: the rest of the line names it too
    needs: [git]
    from: [repo-with-remote, feature-branch]
    command: git checkout master && git pull origin master
    expect: no-fix
  - name: it is only not checked out
    needs: [git]
    from: [repo-with-remote, feature-branch]
    setup: |
      git push -q origin main:master
    command: git diff master...HEAD
    expect: silent
