format: 2
id: fetch-stale-tracking-ref
tags: [obvious-fix]
when:
  trigger: git fetch cannot create a remote-tracking ref because an old one is in the way
  command:
    - git fetch
    - git pull
  output: try running 'git remote prune {remote}'
do:
  directive: 'Prune the tracking refs of deleted branches: an old `fix` blocks a new `fix/login`. Do not clone again.'
  run: git remote prune {remote}
