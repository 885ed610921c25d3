id: no-credentials
tags: [restates-error]
when:
  trigger: git cannot sign in to the remote
  command: git
  output:
    - could not read Username for
    - Authentication failed for
do:
  directive: Check the address for a typing error, since hosts answer an unknown repository with a sign-in prompt. If it is right, tell the user that access is missing. Do not search the machine for credentials or write any into the address.
unproven: Only the user can grant access.
