id: no-network
tags: [restates-error]
when:
  trigger: a host name cannot be resolved
  output:
    - Could not resolve host
    - Temporary failure in name resolution
    - unable to resolve host address
do:
  directive: 'In a sandbox that can grant more, as Codex has, repeat the command and ask for network access. Otherwise there is probably no network: use what is cached, and tell the user what is missing.'
unproven: Only the user can open the network.
