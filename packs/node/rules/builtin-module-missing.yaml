format: 2
id: builtin-module-missing
when:
  trigger: this node is too old for a built-in module
  output:
    - "Cannot find module 'node:"
    - 'No such built-in module: node:'
do:
  directive: 'No package is missing: node: names a part of node itself, and this node is too old for it. Compare `node --version` with .nvmrc or engines, and switch with the version manager that is installed. Do not install a package of that name.'
