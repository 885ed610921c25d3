examples:
  fires:
    - command: pnpm install
      exit: 127
      output: 'bash: line 1: pnpm: command not found'
    - command: sh -c 'pnpm install'
      exit: 127
      output: 'sh: 1: pnpm: not found'
    - command: zsh -c 'pnpm install'
      exit: 127
      output: 'zsh:1: command not found: pnpm'
    - command: yarn install
      exit: 127
      output: 'bash: line 1: yarn: command not found'
    - command: sh -c 'yarn install'
      exit: 127
      output: 'sh: 1: yarn: not found'
    - command: zsh -c 'yarn install'
      exit: 127
      output: 'zsh:1: command not found: yarn'
  silent:
    - command: pnpm run lint
      exit: 1
      output: |
        ERR_PNPM_NO_SCRIPT  Missing script: lint
        Command "lint" not found.
