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
  directive: 'Signing in and adding a scope need a person and a browser: tell the user what to run. If GH_TOKEN or GITHUB_TOKEN is set, it overrides the stored sign-in. Do not start `gh auth login` yourself, which waits, or search the machine for tokens.'
unproven: Only the user can grant access.
