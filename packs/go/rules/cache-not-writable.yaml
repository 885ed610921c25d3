format: 2
id: cache-not-writable
when:
  trigger: go cannot write its build cache
  command: go
  output: failed to initialize build cache at
do:
  directive: A sandbox makes the home folder read-only. Put a temporary GOCACHE before this and each later go command, and not one inside the repository.
  instead: GOCACHE="${TMPDIR:-/tmp}/go-cache-$(id -u)" {command}
