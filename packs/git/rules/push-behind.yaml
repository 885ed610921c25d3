id: push-behind
tags:
  - common
when:
  trigger: git push is rejected because the remote branch has commits that the local one lacks
  command: git push
  output:
    - (fetch first)
    - (non-fast-forward)
do:
  directive: Rebase your commits onto the remote ones, then push again. Do not force the push. If you amended or rebased commits that were already pushed, stop and ask instead.
  because: A forced push deletes the commits that others added to the remote branch.
  run: git pull --rebase
examples:
  fires:
    - command: git push
      exit: 1
      output: |
        To ../origin.git
         ! [rejected]        main -> main (fetch first)
        error: failed to push some refs to '../origin.git'
        hint: Updates were rejected because the remote contains work that you do
        hint: not have locally. This is usually caused by another repository pushing
        hint: to the same ref. You may want to first integrate the remote changes
        hint: (e.g., 'git pull ...') before pushing again.
    - command: git push origin main
      exit: 1
      output: |
        To ../origin.git
         ! [rejected]        main -> main (non-fast-forward)
        error: failed to push some refs to '../origin.git'
        hint: Updates were rejected because the tip of your current branch is behind
        hint: its remote counterpart. If you want to integrate the remote changes,
        hint: use 'git pull' before pushing again.
        hint: See the 'Note about fast-forwards' in 'git push --help' for details.
  silent:
    - command: git push
      exit: 128
      output: |
        fatal: The current branch feature has no upstream branch.
        To push the current branch and set the remote as upstream, use
            git push --set-upstream origin feature
        To have this happen automatically for branches without a tracking
        upstream, see 'push.autoSetupRemote' in 'git help config'.
    - command: git push origin nothing
      exit: 1
      output: |
        error: src refspec nothing does not match any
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
    git clone -q ../origin.git ../mate
    (cd ../mate && echo theirs > theirs.txt && git add . && git commit -qm theirs && git push -q)
    echo mine > mine.txt
    git add mine.txt
    git commit -qm mine
  command: git push
  check: |
    git -C ../origin.git cat-file -e main:theirs.txt
    git -C ../origin.git cat-file -e main:mine.txt
