format: 2
id: script-tool-missing
tags: [common]
when:
  trigger: an npm script cannot find its program because the dependencies are not installed
  command: [npm run, npm test, npm start]
  output:
    - 'sh: {line}: {name}: not found'
    - '{name}: command not found'
  if:
    - {not: {file: node_modules}}
    - file: package.json
      contains: ['"{name}":', '/{name}":']
      not: {file: ['node_modules/{name}', 'node_modules/.bin/{name}']}
do:
  directive: Install the project's dependencies, dev ones too, with the tool that its lock file belongs to. A global copy is another version, or a stranger's package.
  run: npm ci --include=dev
  if:
    file: ./package-lock.json
    contains: '"{name}":'
    not:
      - {file: [./node_modules, pnpm-lock.yaml, yarn.lock, bun.lock, bun.lockb]}
      - {file: package.json, contains: ['"packageManager": "pnpm', '"packageManager": "yarn', '"packageManager": "bun']}
      - {command: [npm --prefix, npm -C, npm -w, npm --workspace]}
