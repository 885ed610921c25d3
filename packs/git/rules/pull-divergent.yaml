format: 2
id: pull-divergent
tags: [restates-error]
when:
  trigger: git pull stops because the branches diverged and no strategy is configured
  command: git pull
  output: Need to specify how to reconcile divergent branches
do:
  directive: Use --rebase if your own commits are plain and unpushed, and otherwise --no-rebase. If you amended pushed commits, do not pull. Leave the user's pull settings alone.
  instead: git pull --rebase {args}
  if:
    any:
      - {args: '', upstream: '*/{current}'}
      - {args: [origin, 'origin {current}'], upstream: 'origin/{current}'}
    not:
      - git: [dirty, local-merges, rewritten, tagged, several-remotes]
      - output: (forced update)
