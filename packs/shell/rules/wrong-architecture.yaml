format: 2
id: wrong-architecture
tags: [restates-error]
when:
  trigger: a binary is not for this machine
  output: Exec format error
do:
  directive: 'Compare `uname -sm` with the build that you fetched, and get or build the matching one. For a script, add a #! line. Permissions are not the cause, and bash cannot run a binary.'
