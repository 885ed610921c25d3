examples:
  fires:
    - command: gh pr checks 7 --watch
      exit: 1
      output: no checks reported on the 'feature' branch
  silent:
    - command: gh pr checks 7 --fail-fast
      exit: 1
      output: |
        cannot use `--fail-fast` flag without `--watch` flag
        Usage:  gh pr checks [<number> | <url> | <branch>] [flags]
        Flags:
              --fail-fast         Exit watch mode on first check failure
