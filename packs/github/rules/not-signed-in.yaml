id: not-signed-in
tags: [restates-error]
when:
  trigger: gh is not signed in, or its token lacks a scope
  command: gh
  output:
    - To get started with GitHub CLI, please run
    - Bad credentials
    - is missing required scopes
do:
  directive: 'Signing in needs a person: tell the user what to run. GH_TOKEN or GITHUB_TOKEN, if set, overrides the stored sign-in. Do not search for tokens.'
unproven: Only the user can grant access.
