examples:
  fires:
    - command: sleep 40 && cat build.log
      exit: 1
      output: 'Blocked: sleep 40 followed by: cat build.log. To wait for a condition, use Monitor with an until-loop.'
  silent:
    - command: sleep soon
      exit: 1
      output: |
        sleep: invalid time interval ‘soon’
        Try 'sleep --help' for more information.
