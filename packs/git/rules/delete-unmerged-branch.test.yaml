examples:
  fires:
    - command: git branch -d topic
      exit: 1
      output: |
        error: The branch 'topic' is not fully merged.
        If you are sure you want to delete it, run 'git branch -D topic'.
    - command: git branch -d topic
      exit: 1
      output: |
        error: the branch 'topic' is not fully merged
        hint: If you are sure you want to delete it, run 'git branch -D topic'
        hint: Disable this message with "git config set advice.forceDeleteBranch false"
  silent:
    - command: git branch -d nothing
      exit: 1
      output: "error: branch 'nothing' not found."
scenario:
  needs: [git]
  from: [repo, feature-branch]
  setup: |
    echo more > more.txt && git add more.txt && git commit -qm more
    git switch -q main && git merge -q --squash feature && git commit -qm Feature
  command: git branch -d feature
  fix: git diff --quiet HEAD feature && git branch -D feature
  check: |
    ! git rev-parse -q --verify feature
    test -f more.txt
