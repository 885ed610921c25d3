format: 2
id: uv-cache-not-writable
when:
  trigger: uv cannot write its cache
  command: [uv, uvx]
  output:
    - Failed to initialize cache at
do:
  directive: Put UV_CACHE_DIR, pointing at a temporary folder, in front of this and each later uv command. Do not change the permissions of the home folder, or put the cache inside the repository, where it gets committed.
  because: Agent sandboxes often make everything outside the project read-only.
  instead: UV_CACHE_DIR="${TMPDIR:-/tmp}/uv-cache-$(id -u)" {command}
  if:
    not: {command: [uv --cache-dir, uvx --cache-dir]}
