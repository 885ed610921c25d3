examples:
  fires:
    - command: git push origin --delete merged
      exit: 1
      output: |
        error: unable to delete 'merged': remote ref does not exist
        error: failed to push some refs to '../origin.git'
  silent:
    - command: git push origin nothing
      exit: 1
      output: |
        error: src refspec nothing does not match any
        error: failed to push some refs to '../origin.git'
scenario:
  needs: [git]
  from: repo-with-remote
  setup: |
    git push -q origin main:merged && git -C ../origin.git branch -qd merged
  command: git push origin --delete merged
  fix: git fetch --prune
  check: |
    ! git rev-parse -q --verify origin/merged
