format: 2
id: package-not-installed
tags: [restates-error]
when:
  trigger: node cannot find a package that is imported
  output:
    - Cannot find package '{name}' imported from
    - "Error: Cannot find module '{name}'"
  unless:
    command: [pnpm, yarn, bun]
  if:
    any:
      - {output: Cannot find package '}
      - {file: package.json, contains: '"{name}":', not: {file: 'node_modules/{name}'}}
    not: {file: [packages/*/package.json, libs/*/package.json], contains: '"name": "{name}"'}
do:
  directive: Install with the tool that the lock file belongs to. node searches upwards from the importing file, so keep a scratch script inside the package that declares it.
  run: npm ci --include=dev
  if:
    file: ./package-lock.json
    contains: '"node_modules/{name}"'
    not:
      - {file: [./node_modules, pnpm-lock.yaml, yarn.lock, bun.lock, bun.lockb]}
      - {command: [npm --prefix, npm -C]}
      - {output: [from /tmp/, from /private/, '- /tmp/', '- /private/', /node_modules/]}
      - {file: package.json, contains: ['"packageManager": "pnpm', '"packageManager": "yarn', '"packageManager": "bun']}
