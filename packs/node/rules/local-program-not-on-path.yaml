format: 2
id: local-program-not-on-path
tags: [common, restates-error]
when:
  trigger: a program from the project's dependencies is not on the PATH
  command:
    - tsc
    - eslint
    - prettier
    - biome
    - jest
    - vitest
    - vite
    - tsx
    - mocha
    - webpack
    - turbo
    - playwright
  output:
    - 'command not found: {name}'  # first, or the next would capture `zsh:1`
    - '{name}: command not found'
    - 'sh: {line}: {name}: not found'
  unless:
    output: ['npx: ', 'node: ']
  if:
    - {file: package.json, not: {file: node_modules}}
    - {file: 'node_modules/.bin/{name}'}
    - {file: package.json, contains: ['"{name}":', '/{name}":']}
do:
  directive: Use its package.json script, or `npx --no-install`, once the dependencies are installed. A global or downloaded copy is another version.
  instead: npx --no-install {command}
  if:
    file: node_modules/.bin/{name}
    program: npx
    all: [{file: ./package.json}]  # in a workspace, npx moves to the package's folder
    not: {file: package.json, contains: devEngines}
