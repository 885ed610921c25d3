examples:
  fires:
    - command: npm install ../plugin.tgz
      exit: 1
      output: |
        npm error code ERESOLVE
        npm error ERESOLVE unable to resolve dependency tree
        npm error
        npm error While resolving: app@undefined
        npm error Found: greet@1.0.0
        npm error node_modules/greet
        npm error   greet@"file:../greet.tgz" from the root project
        npm error
  silent:
    - command: npm install ../nothing.tgz
      exit: 254
      output: |
        npm error code ENOENT
        npm error syscall open
        npm error path /app/nothing.tgz
        npm error errno -2
        npm error enoent ENOENT: no such file or directory, open '/app/nothing.tgz'
        npm error enoent This is related to npm not being able to find a file.
        npm error enoent
scenario:
  needs: [node, npm]
  from: offline-npm
  setup: |
    mkdir package app
    echo '{"name": "greet", "version": "1.0.0"}' > package/package.json
    tar -czf greet.tgz package
    echo '{"name": "plugin", "version": "1.0.0", "peerDependencies": {"greet": "1"}}' > package/package.json
    tar -czf plugin-1.tgz package
    echo '{"name": "plugin", "version": "2.0.0", "peerDependencies": {"greet": "2"}}' > package/package.json
    tar -czf plugin-2.tgz package
    cd app
    echo '{"name": "app", "scripts": {"build": "greet"}, "dependencies": {"greet": "file:../greet.tgz"}}' > package.json
  command: npm install ../plugin-2.tgz
  fix: npm install ../plugin-1.tgz
  check: |
    grep 1.0.0 node_modules/plugin/package.json
    test -d node_modules/greet
