examples:
  fires:
    - command: git push
      exit: 1
      output: |
        remote: main is protected
        To ../origin.git
         ! [remote rejected] main -> main (pre-receive hook declined)
        error: failed to push some refs to '../origin.git'
    - command: git push origin main
      exit: 1
      output: |
        remote: error: GH013: Repository rule violations found for refs/heads/main.
         ! [remote rejected] main -> main (push declined due to repository rule violations)
  silent:
    - command: git push
      exit: 1
      output: " ! [rejected]        main -> main (fetch first)\nerror: failed to push some refs to '../origin.git'\nhint: Updates were rejected because the remote contains work that you do\nhint: not have locally. This is usually caused by another repository pushing\nhint: to the same ref. You may want to first integrate the remote changes\nhint: (e.g., 'git pull ...') before pushing again.\nhint: See the 'Note about fast-forwards' in 'git push --help' for details.\n"
scenario:
  needs: [git]
  from: repo-with-remote
  setup: |
    printf '%s\n' '#!/bin/sh' 'test $1 != refs/heads/main' > ../origin.git/hooks/update && chmod +x ../origin.git/hooks/update
    echo mine > mine.txt && git add mine.txt && git commit -qm mine
  command: git push
  fix: git switch -c change && git push -u origin change
  check: |
    git -C ../origin.git cat-file -e change:mine.txt
    ! git -C ../origin.git cat-file -e main:mine.txt
