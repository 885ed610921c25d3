examples:
  fires:
    - command: git push --force-with-lease
      exit: 1
      output: |
        To ../origin.git
         ! [rejected]        main -> main (stale info)
        error: failed to push some refs to '../origin.git'
  silent:
    - command: git push
      exit: 1
      output: " ! [rejected]        main -> main (fetch first)\nerror: failed to push some refs to '../origin.git'\nhint: Updates were rejected because the remote contains work that you do\nhint: not have locally. This is usually caused by another repository pushing\nhint: to the same ref. You may want to first integrate the remote changes\nhint: (e.g., 'git pull ...') before pushing again.\nhint: See the 'Note about fast-forwards' in 'git push --help' for details.\n"
scenario:
  needs: [git]
  from: [repo-with-remote, teammate-pushed, local-commit]
  command: git push --force-with-lease
  fix: git pull --rebase && git push
  check: |
    git -C ../origin.git cat-file -e main:theirs.txt
    git -C ../origin.git cat-file -e main:mine.txt
