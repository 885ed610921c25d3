format: 2
id: builtin-module-missing
tags: [restates-error]
when:
  trigger: this node is too old for a built-in module
  output:
    - "Cannot find module 'node:"
    - 'No such built-in module: node:'
do:
  directive: 'No package is missing: this node is too old for that part of itself. Switch to the version in .nvmrc or engines.'
