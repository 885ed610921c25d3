format: 2
id: push-stale-lease
tags: [restates-error]
when:
  trigger: a push with a lease is rejected because the remote branch moved
  command: git push
  output: (stale info)
do:
  directive: The remote branch is not where your tracking ref says, which a push by URL also causes. Fetch, and if `git log HEAD..@{u}` shows commits of others, bring them in before you force again.
