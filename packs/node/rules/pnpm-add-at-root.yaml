format: 2
id: pnpm-add-at-root
when:
  trigger: pnpm refuses to add a dependency to a workspace's root
  command: pnpm
  output: ERR_PNPM_ADDING_TO_ROOT
do:
  directive: 'Add it to the package that imports it: `pnpm --filter PACKAGE add NAME`. Keep -w, which the message offers, for tools of the whole repository: a package that relies on the root works here and breaks when it is published or deployed.'
