format: 2
id: pnpm-install-first
tags: [common]
when:
  trigger: pnpm cannot find a program or package because the dependencies are not installed
  command: pnpm
  output:
    - 'sh: {line}: {name}: not found'
    - '{name}: command not found'
    - Cannot find package '{name}' imported from
    - Command "{name}" not found
  unless:
    output: ['pnpm: command not found', 'pnpm: not found']
  if:
    file: pnpm-lock.yaml
    any:
      - {not: {file: node_modules}}
      - file: package.json
        contains: ['"{name}":', '/{name}":']
        not: {file: ['node_modules/{name}', 'node_modules/.bin/{name}']}
do:
  directive: Every fresh clone or worktree needs an install with pnpm, at the workspace's root. npm, or installing by name, gives other versions.
  run: pnpm install --frozen-lockfile
  if:
    any:
      - {file: pnpm-lock.yaml, contains: [' {name}@', '/{name}@', "'{name}@"]}
      - {file: pnpm-lock.yaml, contains: typescript@, output: 'tsc: '}
    not:
      - {file: node_modules}
      - {command: [pnpm --dir, pnpm -C]}
