format: 1
learn: off
gates: {min_cleared: 3, window: 6}
deny: [web]
overrides:
  base/no-target: {do: {directive: Run `make help` for the targets.}}
snapshots: {enabled: false}
