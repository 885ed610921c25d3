id: pull-divergent
when:
  trigger: git pull stops because the branches diverged and no strategy is configured
  command: git pull
  output: Need to specify how to reconcile divergent branches
do:
  directive: Pass --rebase for this one pull. Do not change the user's global pull settings, and do not reset to the remote branch, which drops your commits.
  instead: git pull --rebase {args}
examples:
  fires:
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
    - command: git pull origin main
      exit: 128
      output: |
        hint:   git config pull.ff only       # fast-forward only
        hint:
        hint: You can replace "git config" with "git config --global" to set a default
        hint: preference for all repositories. You can also pass --rebase, --no-rebase,
        hint: or --ff-only on the command line to override the configured default per
        hint: invocation.
        fatal: Need to specify how to reconcile divergent branches.
  silent:
    - command: git pull --ff-only
      exit: 128
      output: |
        From ../origin
           45357c0..125c40e  main       -> origin/main
        fatal: Not possible to fast-forward, aborting.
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
  command: git pull
  check: |
    test -f theirs.txt
    test -f mine.txt
    ! git config --global pull.rebase
