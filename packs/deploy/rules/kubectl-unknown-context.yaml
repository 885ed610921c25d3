format: 2
id: kubectl-unknown-context
tags: [restates-error]
when:
  trigger: the named Kubernetes context does not exist
  command: [kubectl, helm]
  output:
    - no context exists with the name
    - context "{name}" does not exist
    - context was not found for specified context
do:
  directive: 'Find the exact name with `kubectl config get-contexts -o name`, and pass it on each command. Do not go on without it: the current context is unchanged, and may be another cluster.'
