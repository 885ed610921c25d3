id: pull-not-fast-forward
when:
  trigger: a fast-forward pull fails because there are local commits
  command: git pull --ff-only
  output: Not possible to fast-forward
do:
  directive: You have commits that the remote lacks (`git log @{u}..`). Replay them on top of it. Do not reset to the remote branch, which drops them.
  instead: git pull --rebase {args}
examples:
  fires:
    - command: git pull --ff-only
      exit: 128
      output: |
        From ../origin
           45357c0..125c40e  main       -> origin/main
        fatal: Not possible to fast-forward, aborting.
    - command: git pull --ff-only origin main
      exit: 128
      output: |
        hint:
        hint: or:
        hint:
        hint:   git rebase
        hint:
        hint: Disable this message with "git config set advice.diverging false"
        fatal: Not possible to fast-forward, aborting.
  silent:
    - command: git pull
      exit: 128
      output: |
        hint:   git config pull.ff only       # fast-forward only
        hint:
        hint: You can replace "git config" with "git config --global" to set a default
        hint: preference for all repositories. You can also pass --rebase, --no-rebase,
        hint: or --ff-only on the command line to override the configured default per
        hint: invocation.
        fatal: Need to specify how to reconcile divergent branches.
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
  command: git pull --ff-only
  check: |
    test -f theirs.txt
    test -f mine.txt
