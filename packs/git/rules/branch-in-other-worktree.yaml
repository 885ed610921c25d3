id: branch-in-other-worktree
when:
  trigger: a branch cannot be checked out because another worktree has it
  command:
    - git switch
    - git checkout
  output:
    - "'{branch}' is already checked out at"
    - "'{branch}' is already used by worktree at"
do:
  directive: Work in that worktree, or look at the branch here with --detach. Do not override the check or remove the other worktree, where someone may be at work.
  because: A commit in one of two checkouts of a branch shows in the other as a staged reversal.
  instead: git switch --detach {branch}
examples:
  fires:
    - command: git switch topic
      exit: 128
      output: "fatal: 'topic' is already checked out at '/app/other'"
    - command: git checkout topic
      exit: 128
      output: "fatal: 'topic' is already used by worktree at '/app/other'"
  silent:
    - command: git switch nothing
      exit: 128
      output: 'fatal: invalid reference: nothing'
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
    git worktree add -q ../other topic
  command: git switch topic
  check: |
    grep -qx topic a.txt
    test "$(git worktree list | grep -c "\[topic\]")" = 1
    test -f ../other/a.txt
