id: revert-merge-commit
when:
  trigger: git revert needs to know which parent of a merge to keep
  command: git revert
  output: is a merge but no -m option was given
do:
  directive: Pass -m 1, which keeps the branch that was merged into and undoes what the merge brought. Here -m is a parent number, not a message, and -m 2 undoes the wrong side.
  instead: git revert -m 1 {args}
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
  needs:
    - git
  setup: |
    git init -q -b main work
    cd work
    seq 1 20 > a.txt
    git add a.txt
    git commit -qm start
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
