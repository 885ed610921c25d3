format: 2
id: peer-conflict
tags: [restates-error]
when:
  trigger: npm cannot satisfy a peer dependency
  command: npm
  output: code ERESOLVE
do:
  directive: 'Choose a release of the new package whose peerDependencies fit (`npm view NAME peerDependencies`), or use `npm ci` if you are adding nothing. Do not reach for --force or --legacy-peer-deps unless the project does: the conflict moves to run time.'
