steps:
  - command: tsc --noEmit
    exit: 127
    output: '(eval):1: command not found: tsc'
    given: {files: {package.json: '{}', node_modules/.bin/tsc: ''}, programs: [npx]}
    first: node/local-program-not-on-path
    fix: npx --no-install tsc --noEmit
