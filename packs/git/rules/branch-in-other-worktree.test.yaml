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
  needs: [git]
  from: [repo, topic-branch]
  setup: |
    git worktree add -q ../other topic
    echo mine > mine.txt && git add mine.txt && git commit -qm mine
  command: git checkout topic && git merge --no-edit main
  fix: git -C ../other merge --no-edit main
  check: |
    git cat-file -e topic:mine.txt
    test -z "$(git -C ../other status --porcelain)"
