format: 2
id: engine-mismatch
tags: [restates-error]
when:
  trigger: a package refuses this version of node
  command: [npm, yarn, pnpm]
  output:
    - error code EBADENGINE
    - The engine "node" is incompatible
    - ERR_PNPM_UNSUPPORTED_ENGINE
do:
  directive: 'Switch to the version in .nvmrc, .node-version or engines, with the version manager that is installed. Do not edit engines or turn the check off: the failure returns as a syntax error or a crash.'
