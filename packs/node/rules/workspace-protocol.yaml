format: 2
id: workspace-protocol
tags: [restates-error]
when:
  trigger: npm meets a dependency that belongs to another package manager
  command: npm
  output: Unsupported URL Type "workspace:"
do:
  directive: 'This is a pnpm, yarn or bun workspace: install from the root with that tool. A version in place of workspace: fetches a public package of that name.'
