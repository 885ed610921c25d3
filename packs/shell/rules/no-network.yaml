id: no-network
when:
  trigger: a host name cannot be resolved
  output:
    - Could not resolve host
    - Temporary failure in name resolution
    - unable to resolve host address
do:
  directive: 'Check the spelling once. If it is right, this machine probably has no network, by design: work with what is installed or cached, and tell the user what is missing. Do not try mirror after mirror, or change resolver and proxy settings.'
unproven: Only the user can open the network.
