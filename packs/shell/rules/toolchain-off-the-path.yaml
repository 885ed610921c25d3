format: 3
id: toolchain-off-the-path
when:
  trigger: a language's tools are installed, and this shell has not loaded them
  command: [node, npm, npx, go, cargo, bun]
  output:
    - 'command not found: {name}'
    - '{name}: command not found'
  if:
    output: ['not found: {program}', ': {program}: command not found']
  unless:
    output: ['not found: go{rest}', 'not found: node{rest}', 'not found: bun{rest}']
do:
  directive: It may only be off this shell's PATH, as a version manager is loaded by interactive shells alone. Before you install it, try `mise exec --`, or look in ~/.nvm/versions/node, ~/.bun/bin, ~/.cargo/bin, /usr/local/go/bin and /opt/homebrew/bin.
