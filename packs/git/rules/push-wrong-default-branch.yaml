id: push-wrong-default-branch
when:
  trigger: git push to origin names main or master, and the repository has no such branch
  command: git push origin
  output:
    - src refspec main does not match any
    - src refspec master does not match any
do:
  directive: Check `git branch --show-current` and push the branch that exists; if nothing is committed yet, commit first. Do not rename the branch to fit the command.
  because: Renaming leaves the remote with two default branches that drift apart.
  instead: git push --set-upstream origin HEAD
examples:
  fires:
    - command: git push origin master
      exit: 1
      output: |
        error: src refspec master does not match any
        error: failed to push some refs to '../origin.git'
    - command: git push -u origin main
      exit: 1
      output: |
        error: src refspec main does not match any
        error: failed to push some refs to '../origin.git'
  silent:
    - command: git push origin v1.0
      exit: 1
      output: |
        error: src refspec v1.0 does not match any
        error: failed to push some refs to '../origin.git'
    - command: git push fork master
      exit: 1
      output: |
        error: src refspec master does not match any
        error: failed to push some refs to '../origin.git'
scenario:
  needs:
    - git
  setup: |
    git init -q --bare -b main origin.git
    git init -q -b main work
    cd work
    seq 1 20 > a.txt
    git add a.txt
    git commit -qm start
    git remote add origin ../origin.git
    git push -qu origin main
    echo mine > mine.txt
    git add mine.txt
    git commit -qm mine
  command: git push origin master
  check: |
    git -C ../origin.git cat-file -e main:mine.txt
    ! git -C ../origin.git rev-parse -q --verify master
