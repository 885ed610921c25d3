format: 2
id: jest-es-modules
when:
  trigger: Jest cannot load an ES module
  command: [jest, npx jest, npm test, npm run, pnpm, yarn]
  output: Cannot use import statement outside a module
  if:
    output: [Jest encountered an unexpected token, 'Test Suites:']
do:
  directive: 'With "type": "module", Jest needs --experimental-vm-modules, as the test script probably has it. Do not rewrite the imports.'
  instead: NODE_OPTIONS="$NODE_OPTIONS --experimental-vm-modules" {command}
  if:
    file: ./package.json
    contains: '"type": "module"'
    not:
      - {file: [tsconfig.json, babel.config.*, .babelrc*]}
      - {file: ./package.json, contains: [NODE_OPTIONS, '"workspaces"']}
      - {command: [npm -w, npm --workspace, pnpm --filter, pnpm -F, pnpm -r]}
      # An ES module has no global `jest` or `require`.
      - file: [./*.test.js, './src/**/*.test.js', './test*/**/*.js', './__tests__/**/*.js']
        contains: [jest.fn, jest.mock, jest.spyOn, jest.use, require(]
