examples:
  fires:
    - command: git switch main
      exit: 128
      output: |
        fatal: cannot switch branch while rebasing
        Consider "git rebase --quit" or "git worktree add".
  silent:
    - command: git switch nothing
      exit: 128
      output: 'fatal: invalid reference: nothing'
scenario:
  needs: [git]
  from: [repo, topic-branch]
  setup: |
    echo main >> a.txt && git commit -qam main
    git switch -q topic
    ! git rebase main
  command: git switch main
  fix: '{ seq 1 20; echo both; } > a.txt && git add a.txt && GIT_EDITOR=true git rebase --continue && git switch main'
  check: |
    test "$(git branch --show-current)" = main
    git show topic:a.txt | grep -x both
