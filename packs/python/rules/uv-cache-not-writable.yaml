format: 2
id: uv-cache-not-writable
when:
  trigger: uv cannot write its cache
  command: [uv, uvx]
  output:
    - Failed to initialize cache at
do:
  directive: A sandbox makes the home folder read-only. Put a temporary UV_CACHE_DIR before this and each later uv command, and not one inside the repository.
  instead: UV_CACHE_DIR="${TMPDIR:-/tmp}/uv-cache-$(id -u)" {command}
  if:
    not: {command: [uv --cache-dir, uvx --cache-dir]}
