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
  directive: Read `git log @{u}..`. Use --rebase if those commits are plain and unpushed, and otherwise --no-rebase. A reset drops them.
  instead: git pull --rebase {args}
  if:
    any:
      - {args: '', upstream: '*/{current}'}
      - {args: [origin, 'origin {current}'], upstream: 'origin/{current}'}
    not:
      - git: [dirty, local-merges, rewritten, tagged, several-remotes]
      - output: (forced update)
    line: last
