id: untracked-files-in-the-way
when:
  trigger: a checkout, merge or pull would overwrite untracked files
  command:
    - git switch
    - git checkout
    - git merge
    - git pull
    - git rebase
  output: untracked working tree files would be overwritten by
do:
  directive: 'Stash with --include-untracked (a plain stash leaves these files), go on, then compare with `git show stash^3:PATH`. Do not delete the files: git has no other copy.'
  run: git stash push --include-untracked -m "untracked files that were in the way"
examples:
  fires:
    - command: git pull
      exit: 1
      output: |
        From ../origin
           c70214b..c9228ab  main       -> origin/main
        error: The following untracked working tree files would be overwritten by merge:
            theirs.txt
        Please move or remove them before you merge.
        Aborting
        Updating c70214b..c9228ab
    - command: git checkout origin/main
      exit: 1
      output: |
        error: The following untracked working tree files would be overwritten by checkout:
            theirs.txt
        Please move or remove them before you switch branches.
        Aborting
  silent:
    - command: git pull
      exit: 1
      output: |
        From ../origin
           c70214b..907fc22  main       -> origin/main
        error: Your local changes to the following files would be overwritten by merge:
            a.txt
        Please commit your changes or stash them before you merge.
        Aborting
        Updating c70214b..907fc22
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
    echo unsaved > theirs.txt
  command: git pull
  check: |
    grep -qx theirs theirs.txt
    git show 'stash^3:theirs.txt' | grep -x unsaved
