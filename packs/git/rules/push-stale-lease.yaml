format: 2
id: push-stale-lease
when:
  trigger: a push with a lease is rejected because the remote branch moved
  command: git push
  output: (stale info)
do:
  directive: 'Someone pushed since you last looked: fetch, and bring `git log HEAD..@{u}` into your branch. Fetching and just pushing again overwrites their commits.'
