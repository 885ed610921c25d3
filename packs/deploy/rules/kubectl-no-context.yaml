format: 2
id: kubectl-no-context
tags: [common, restates-error]
when:
  trigger: kubectl or Helm has no cluster configured
  command: [kubectl, helm]
  output:
    - The connection to the server localhost:8080 was refused
    - 'cluster unreachable: Get "http://localhost:8080'
    - current-context is not set
do:
  directive: 'Nothing is down: localhost:8080 is the default when no context is set. Pass the context that the task names; a guessed one may be production.'
