examples:
  fires:
    - command: bash report.sh
      exit: 2
      output: |
        report.sh: line 4: declare: -A: invalid option
        declare: usage: declare [-afFirtx] [-p] [name[=value] ...]
    - command: bash setup
      exit: 127
      output: |
        setup: line 29: mapfile: command not found
  silent:
    - command: report
      exit: 127
      output: |
        bash: report: command not found
