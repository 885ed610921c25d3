format: 2
id: push-stale-lease
tags: [restates-error]
when:
  trigger: a push with a lease is rejected because the remote branch moved
  command: git push
  output: (stale info)
do:
  directive: 'The remote branch is not where you last saw it: someone pushed to it or deleted it, or this clone does not track it. Fetch, and bring `git log HEAD..@{u}` into your branch before you force again.'
