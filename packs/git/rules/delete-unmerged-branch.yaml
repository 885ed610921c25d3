id: delete-unmerged-branch
when:
  trigger: git branch -d refuses a branch whose commits are not merged
  command: git branch
  output: is not fully merged
do:
  directive: List what would be lost with `git cherry -v HEAD BRANCH`, and delete only if that work is pushed, squashed into this branch, or unwanted. Do not follow the hint to -D unread.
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
unproven: 'The cure needs judgement: whether the commits are still wanted.'
