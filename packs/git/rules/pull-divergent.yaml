format: 2
id: pull-divergent
when:
  trigger: git pull stops because the branches diverged and no strategy is configured
  command: git pull
  output: Need to specify how to reconcile divergent branches
do:
  directive: "Choose for this one pull: --rebase if your own commits are plain and unpushed, and --no-rebase if they were pushed or include a merge, as when main is pulled into a shared branch. If you amended pushed commits, do not pull at all. Do not change the user's pull settings, or reset to the remote branch, which drops your commits."
  instead: git pull --rebase {args}
  if:
    any:
      - {args: '', upstream: '*/{current}'}
      - {args: [origin, 'origin {current}'], upstream: 'origin/{current}'}
    not:
      - git: [dirty, local-merges, rewritten, tagged, several-remotes]
      - output: (forced update)
