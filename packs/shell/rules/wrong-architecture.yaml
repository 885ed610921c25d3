id: wrong-architecture
when:
  trigger: a binary is not for this machine
  output: Exec format error
do:
  directive: 'Compare `uname -sm` with the build that you fetched, and get or build the matching one. For a script, add a #! line. Permissions are not the cause, and bash cannot run a binary.'
examples:
  fires:
    - command: ./tool
      exit: 126
      output: 'bash: line 1: ./tool: cannot execute binary file: Exec format error'
    - command: ./tool
      exit: 126
      output: 'zsh:1: exec format error: ./tool'
  silent:
    - command: ./nothing
      exit: 127
      output: 'bash: line 1: ./nothing: No such file or directory'
unproven: The cure is another build of the program.
