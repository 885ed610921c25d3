format: 2
id: pnpm-add-at-root
tags: [restates-error]
when:
  trigger: pnpm refuses to add a dependency to a workspace's root
  command: pnpm
  output: ERR_PNPM_ADDING_TO_ROOT
do:
  directive: 'Add it to the package that imports it: `pnpm --filter PACKAGE add NAME`. With -w it works here, and breaks once that package is published.'
