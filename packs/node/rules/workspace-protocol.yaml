format: 2
id: workspace-protocol
when:
  trigger: npm meets a dependency that belongs to another package manager
  command: npm
  output: Unsupported URL Type "workspace:"
do:
  directive: "This is a pnpm, yarn or bun workspace: install from the repository's root with the tool that its lock file names. Do not replace workspace: with a version, which fetches a public package of that name."
