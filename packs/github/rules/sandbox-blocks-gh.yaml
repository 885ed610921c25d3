format: 3
id: sandbox-blocks-gh
tags: [restates-error]
when:
  trigger: gh cannot reach GitHub from the agent's sandbox
  command: gh
  output:
    - error connecting to api.github.com
    - 'x509: OSStatus -26276'
do:
  directive: In a sandbox this means no network access, not an outage or a bad sign-in. Repeat the command and ask for access; do not run `gh auth login`.
unproven: Only a person can give an agent's sandbox the network.
