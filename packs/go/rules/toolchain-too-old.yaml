id: toolchain-too-old
tags: [restates-error]
when:
  trigger: go.mod asks for a newer Go than this one
  command: go
  output:
    - requires go >= {version} (running go
    - toolchain not available
do:
  directive: 'Use the Go that the project pins (mise.toml, .tool-versions, the toolchain line), or let go fetch it with GOTOOLCHAIN=auto where there is a network. Do not lower the go line in go.mod: it changes what the code means, and dependencies raise it again.'
unproven: The fix is a download, and a scenario has no network.
