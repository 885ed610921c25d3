format: 2
id: cache-not-writable
when:
  trigger: go cannot write its build cache
  command: go
  output: failed to initialize build cache at
do:
  directive: Put GOCACHE, pointing at a temporary folder, in front of this and each later go command. Do not change the permissions of the home folder, or put the cache inside the repository, where it gets committed.
  because: Agent sandboxes often make everything outside the project read-only.
  instead: GOCACHE="${TMPDIR:-/tmp}/go-cache-$(id -u)" {command}
