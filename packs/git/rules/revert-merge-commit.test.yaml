examples:
  fires:
    - command: git revert --no-edit HEAD
      exit: 128
      output: |
        error: commit 247de77b16cc7e4c882e4c5761d524cef5070477 is a merge but no -m option was given.
        fatal: revert failed
  silent:
    - command: git revert nothing
      exit: 128
      output: "fatal: bad revision 'nothing'"
scenario:
  - name: one merge
    needs: [git]
    from: repo
    setup: |
      git switch -qc topic
      echo topic >> a.txt
      git commit -qam topic
      git switch -q main
      echo mine > mine.txt
      git add mine.txt
      git commit -qm mine
      git merge -q --no-edit topic
    command: git revert --no-edit HEAD
    check: |
      test -f mine.txt
      ! grep -qx topic a.txt
  - name: a commit before it has been reverted already
    needs: [git]
    from: [repo, local-merge, local-commit]
    command: git revert --no-edit HEAD HEAD~1
    expect: no-fix
  - name: a range
    needs: [git]
    from: [repo, local-merge, local-commit]
    command: git revert --no-edit HEAD~2..HEAD
    expect: no-fix
