format: 2
id: peer-conflict
tags: [restates-error]
when:
  trigger: npm cannot satisfy a peer dependency
  command: npm
  output: code ERESOLVE
do:
  directive: Choose a release whose peerDependencies fit, or use `npm ci` if you are adding nothing. --force and --legacy-peer-deps move the conflict to run time.
