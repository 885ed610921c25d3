id: workspace-protocol
when:
  trigger: npm meets a dependency that belongs to another package manager
  command: npm
  output: Unsupported URL Type "workspace:"
do:
  directive: "This is a pnpm, yarn or bun workspace: install from the repository's root with the tool that its lock file names. Do not replace workspace: with a version, which fetches a public package of that name."
examples:
  fires:
    - command: npm install
      exit: 1
      output: |
        npm error code EUNSUPPORTEDPROTOCOL
        npm error Unsupported URL Type "workspace:": workspace:*
  silent:
    - command: npm run build
      exit: 1
      output: |
        npm error Missing script: "build"
        npm error
        npm error To see a list of scripts, run:
        npm error   npm run
unproven: 'The cure needs judgement: which package manager the project uses.'
