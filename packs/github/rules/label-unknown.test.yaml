examples:
  fires:
    - command: gh issue create --title Slow --body Slow --label perf
      exit: 1
      output: |
        could not add label: 'perf' not found
  silent:
    - command: gh issue create --title Slow
      exit: 1
      output: |
        must provide `--title` and `--body` when not running interactively
