format: 2
id: bun-install-first
tags: [common]
when:
  trigger: bun cannot find a program or package because the dependencies are not installed
  command: bun
  output:
    - '{name}: command not found'
    - Cannot find package '{name}' from
    - 'error: Script not found "{name}"'
    - Could not locate executable `{name}`
  unless:
    output: ['bun: command not found', 'bun: not found']
  if:
    file: [bun.lock, bun.lockb]
    any:
      - {not: {file: node_modules}}
      - file: package.json
        contains: ['"{name}":', '/{name}":']
        not: {file: ['node_modules/{name}', 'node_modules/.bin/{name}']}
do:
  directive: Every fresh clone or worktree needs an install with bun, at the workspace's root. npm, or installing by name, gives other versions.
  run: bun install --frozen-lockfile
  if:
    any:
      - {file: bun.lock, contains: ['"{name}@', '/{name}@']}
      - {file: bun.lock, contains: '"typescript@', output: 'tsc: '}
    not:
      - {file: node_modules}
      - {command: [bun --cwd]}
