format: 2
id: yarn-install-first
tags: [common]
when:
  trigger: yarn cannot find a program or package because the dependencies are not installed
  command: yarn
  output:
    - 'sh: {line}: {name}: not found'
    - '{name}: command not found'
    - Cannot find package '{name}' imported from
    - error Command "{name}" not found
  unless:
    output: ['yarn: command not found', 'yarn: not found']
  if:
    file: yarn.lock
    any:
      - {not: {file: node_modules}}
      - file: package.json
        contains: ['"{name}":', '/{name}":']
        not: {file: ['node_modules/{name}', 'node_modules/.bin/{name}']}
    not: {file: .pnp.cjs}
do:
  directive: Every fresh clone or worktree needs an install with yarn, at the workspace's root. npm, or installing by name, gives other versions.
  run: yarn install --frozen-lockfile --production=false
  if:
    any:
      - {file: yarn.lock, contains: ["\n{name}@", '"{name}@', '/{name}@']}
      - {file: yarn.lock, contains: typescript@, output: 'tsc: '}
    not:
      - {file: node_modules}
      - {file: yarn.lock, contains: '__metadata:'}  # yarn 2 or later
      - {command: [yarn --cwd]}
