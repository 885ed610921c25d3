format: 2
id: push-no-upstream
tags: [common, restates-error]
when:
  trigger: git push fails because the branch has no upstream
  command: git push
  output:
    - as upstream, use git push --set-upstream origin {branch}
    - as upstream, use git push {branch}
    - The current branch {branch} has no upstream branch
do:
  directive: Push the branch under its own name with --set-upstream. Do not push it to main to get past the error.
  because: A new branch has no remote counterpart yet, and the upstream also makes later pulls work.
  instead: git push --set-upstream origin {branch}
  if:
    args: ['', origin, -u, -u origin, --set-upstream, --set-upstream origin]
    any:
      - not: {git: several-remotes}
      - remote: upstream  # then origin is the fork
