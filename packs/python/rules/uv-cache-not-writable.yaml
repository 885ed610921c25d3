id: uv-cache-not-writable
when:
  trigger: uv cannot write its cache
  command: uv
  output:
    - Failed to initialize cache at
do:
  directive: Point UV_CACHE_DIR at a temporary folder. Do not change the permissions of the home folder, or put the cache inside the repository, where it gets committed.
  because: Agent sandboxes often make everything outside the project read-only.
  run: export UV_CACHE_DIR="${TMPDIR:-/tmp}/uv-cache-$(id -u)"
examples:
  fires:
    - command: uv venv
      exit: 2
      output: |
        error: Failed to initialize cache at `/proc/cache/uv`
          cause: failed to create directory `/proc/cache/uv`: No such file or directory (os error 2)
  silent:
    - command: uv sync
      exit: 2
      output: |
        error: No `pyproject.toml` found in current directory or any parent directory
        hint: To create a project, run `uv init`.
scenario:
  needs:
    - uv
    - python3
  setup: |
    export UV_OFFLINE=1
    export XDG_CACHE_HOME=/proc/cache
  command: uv venv
  check: |
    test "$(ls -A)" = .venv
