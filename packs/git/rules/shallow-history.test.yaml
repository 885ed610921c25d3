examples:
  fires:
    - command: git diff --name-only HEAD~1 > ../changed
      exit: 128
      output: |
        fatal: ambiguous argument 'HEAD~1': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
    - command: git show HEAD^
      exit: 128
      output: |
        fatal: ambiguous argument 'HEAD^': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
    - command: git diff HEAD~2 -- a.txt
      exit: 128
      output: "fatal: bad revision 'HEAD~2'"
    - command: git rebase HEAD~2
      exit: 128
      output: "fatal: invalid upstream 'HEAD~2'"
    - command: git diff origin/topic...HEAD
      exit: 128
      output: 'fatal: origin/topic...HEAD: no merge base'
  silent:
    - command: git diff nothing
      exit: 128
      output: |
        fatal: ambiguous argument 'nothing': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
scenario:
  - name: a shallow clone
    needs: [git]
    from: repo-cloned-by-teammate
    setup: |
      echo mine > mine.txt
      git add mine.txt
      git commit -qm mine
      git push -q
      git clone -q --depth 1 "file://$PWD/../origin.git" ../ci
      cd ../ci
    command: git diff --name-only HEAD~1 > ../changed
    check: |
      grep -qx mine.txt ../changed
  - name: a full clone with few commits
    needs: [git]
    from: repo-with-remote
    command: git diff HEAD~3
    expect: no-fix
  - name: from outside the repository
    needs: [git]
    from: [repo-with-remote, local-commit]
    setup: |
      git push -q
      git clone -q --depth 1 "file://$PWD/../origin.git" ../ci
    command: git -C ../ci diff --name-only HEAD~1 > changed
    check: |
      grep -x mine.txt changed
