examples:
  fires:
    - command: sleep 40 && gh pr checks 7
      exit: 1
      output: 'Blocked: sleep 40 followed by: gh pr checks 7. To wait for a condition, use Monitor with an until-loop.'
  silent:
    - command: sleep 40 && cat build.log
      exit: 1
      output: 'Blocked: sleep 40 followed by: cat build.log. To wait for a condition, use Monitor with an until-loop.'
