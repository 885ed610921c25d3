examples:
  fires:
    - command: git show --no-stat > ../shown
      exit: 128
      output: 'fatal: unrecognized argument: --no-stat'
  silent:
    - command: git show --no-stats
      exit: 128
      output: 'fatal: unrecognized argument: --no-stats'
scenario:
  needs: [git]
  from: repo
  command: git show --no-stat > ../shown
  fix: git show > ../shown
  check: |
    grep -x +20 ../shown
