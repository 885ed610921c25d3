format: 2
id: fetch-stale-tracking-ref
when:
  trigger: git fetch cannot create a remote-tracking ref because an old one is in the way
  command:
    - git fetch
    - git pull
  output: try running 'git remote prune {remote}'
do:
  directive: Prune the tracking refs of branches that the remote has deleted. Do not remove the remote or clone again, which loses upstream settings and local work.
  because: A deleted branch `fix` blocks a new one called `fix/login`.
  run: git remote prune {remote}
