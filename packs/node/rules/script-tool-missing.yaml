id: script-tool-missing
tags:
  - common
when:
  trigger: an npm script cannot find its program because the dependencies are not installed
  command:
    - npm run
    - npm test
    - npm start
  output:
    - 'sh: {line}: {program}: not found'
    - '{program}: command not found'
do:
  directive: "Install the project's dependencies from its lock file, dev ones included (with pnpm, yarn or bun if the lock file is theirs). Do not install the program globally or by name: you would get another version, or a stranger's package."
  run: npm ci --include=dev
examples:
  fires:
    - command: npm run build
      exit: 127
      output: |
        > build
        > greet
        sh: 1: greet: not found
    - command: npm run build --script-shell bash
      exit: 127
      output: |
        > build
        > greet
        bash: line 1: greet: command not found
  silent:
    - command: npm run nothing
      exit: 1
      output: |
        npm error Missing script: "nothing"
        npm error
        npm error To see a list of scripts, run:
        npm error   npm run
scenario:
  needs:
    - node
    - npm
  setup: |
    export npm_config_offline=true npm_config_audit=false npm_config_update_notifier=false
    mkdir -p package app
    echo '{"name": "greet", "version": "1.0.0", "bin": "cli.js"}' > package/package.json
    echo 'module.exports = "hello"' > package/index.js
    printf '#!/usr/bin/env node\nrequire("fs").writeFileSync("greeted", "")\n' > package/cli.js
    tar -czf greet.tgz package
    cd app
    echo '{"name": "app", "scripts": {"build": "greet"}, "dependencies": {"greet": "file:../greet.tgz"}}' > package.json
    echo '{"name": "app", "lockfileVersion": 3, "packages": {"": {"dependencies": {"greet": "file:../greet.tgz"}}, "node_modules/greet": {"version": "1.0.0", "resolved": "file:../greet.tgz", "bin": {"greet": "cli.js"}}}}' > package-lock.json
    cp package-lock.json ../lock
  command: npm run build
  check: |
    test -f greeted
    test -d node_modules/greet
    cmp package-lock.json ../lock
