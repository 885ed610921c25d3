format: 2
id: pull-not-fast-forward
tags: [restates-error]
when:
  trigger: a fast-forward pull fails because there are local commits
  command:
    - git pull --ff-only
    - git pull
  output: Not possible to fast-forward
do:
  directive: 'You have commits that the remote lacks: read `git log @{u}..`. If they are plain and unpushed, replay them on top with --rebase; if they were pushed or include a merge, use --no-rebase. Do not reset to the remote branch, which drops them.'
  instead: git pull --rebase {args}
  if:
    any:
      - {args: '', upstream: '*/{current}'}
      - {args: [origin, 'origin {current}'], upstream: 'origin/{current}'}
    not:
      - git: [dirty, local-merges, rewritten, tagged, several-remotes]
      - output: (forced update)
    line: last
