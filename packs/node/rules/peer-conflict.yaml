id: peer-conflict
when:
  trigger: npm cannot satisfy a peer dependency
  command: npm
  output: code ERESOLVE
do:
  directive: 'Choose a release of the new package whose peerDependencies fit (`npm view NAME peerDependencies`), or use `npm ci` if you are adding nothing. Do not reach for --force or --legacy-peer-deps unless the project does: the conflict moves to run time.'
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
unproven: 'The cure needs judgement: which version gives way.'
