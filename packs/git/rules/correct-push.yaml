format: 3
id: correct-push
when:
  trigger: git push is sure to be refused, as the branch has no upstream
  command: git push
  if:
    args: ['', origin, -u, -u origin, --set-upstream, --set-upstream origin]
    git: needs-upstream
    remote: origin
    not:
      - {git: several-remotes}
      - {branch: [main, master]}
      - {ref: 'refs/remotes/origin/{current}'}  # it may be someone else's
do:
  directive: The branch had no upstream, so it is pushed under its own name.
  instead: git push -u origin HEAD
  guard: fix
  policy: false
