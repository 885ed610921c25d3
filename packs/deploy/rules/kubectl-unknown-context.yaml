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
  directive: 'Take the name from `kubectl config get-contexts -o name`. Do not go on without it: the current context may be another cluster.'
