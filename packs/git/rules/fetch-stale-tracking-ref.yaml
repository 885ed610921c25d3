id: fetch-stale-tracking-ref
when:
  trigger: git fetch cannot create a remote-tracking ref because an old one is in the way
  command:
    - git fetch
    - git pull
  output:
    - (unable to update local ref)
    - some local refs could not be updated
do:
  directive: Prune the tracking refs of branches that the remote has deleted. Do not remove the remote or clone again, which loses upstream settings and local work.
  because: A deleted branch `fix` blocks a new one called `fix/login`.
  run: git remote prune origin
examples:
  fires:
    - command: git fetch
      exit: 1
      output: |
        error: cannot lock ref 'refs/remotes/origin/fix/login': 'refs/remotes/origin/fix' exists; cannot create 'refs/remotes/origin/fix/login'
        From ../origin
         ! [new branch]      fix/login  -> origin/fix/login  (unable to update local ref)
        error: some local refs could not be updated; try running
         'git remote prune origin' to remove any old, conflicting branches
    - command: git fetch origin
      exit: 1
      output: |
        error: some local refs could not be updated; try running
         'git remote prune origin' to remove any old, conflicting branches
        From ../origin
         ! [new branch]      fix/login  -> origin/fix/login  (unable to update local ref)
  silent:
    - command: git fetch origin nothing
      exit: 128
      output: "fatal: couldn't find remote ref nothing"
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
    git push -q origin main:fix
    git -C ../origin.git branch -m fix fix/login
  command: git fetch
  check: |
    git rev-parse --verify origin/fix/login
    git rev-parse 'main@{u}'
