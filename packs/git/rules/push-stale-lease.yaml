format: 2
id: push-stale-lease
when:
  trigger: a push with a lease is rejected because the remote branch moved
  command: git push
  output: (stale info)
do:
  directive: 'Someone pushed since you last looked. Fetch, read `git log HEAD..@{u}`, and bring those commits into your branch before you push. Do not simply fetch and repeat the push: fetching renews the lease, and their commits are overwritten.'
