format: 2
id: push-from-shallow-clone
tags: [restates-error]
when:
  trigger: git push is rejected because the clone is shallow
  command: git push
  output: shallow update not allowed
do:
  directive: Fetch the missing history from the remote that you cloned, then push again. Do not start a new repository from the files, which drops the history.
  because: The receiving repository needs every ancestor of what you push.
  run: git fetch --unshallow origin
  if:
    remote: origin
    upstream: origin/*
    args: ?*
    not: {args: [origin, origin *, '* origin', '* origin *', -u]}
