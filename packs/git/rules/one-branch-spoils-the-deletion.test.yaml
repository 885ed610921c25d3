examples:
  fires:
    - command: git push origin --delete merged stale
      exit: 1
      output: |
        error: unable to delete 'merged': remote ref does not exist
        error: failed to push some refs to '../origin.git'
  silent:
    - command: git push origin --delete merged
      exit: 1
      output: "error: unable to delete 'merged': remote ref does not exist"
scenario:
  needs: [git]
  from: repo-with-remote
  setup: git push -q origin main:stale
  command: git push origin --delete merged stale
  fix: git push origin --delete stale
  check: test -z "$(git ls-remote origin stale)"
