id: toolchain-too-old
tags: [restates-error]
when:
  trigger: go.mod asks for a newer Go than this one
  command: go
  output:
    - requires go >= {version} (running go
    - toolchain not available
do:
  directive: Use the Go that the project pins, or let GOTOOLCHAIN=auto fetch it. Do not lower the go line in go.mod.
unproven: The fix is a download, and a scenario has no network.
