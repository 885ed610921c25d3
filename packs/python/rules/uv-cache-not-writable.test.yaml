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
  - name: a closed home
    needs: [uv, python3]
    setup: |
      export UV_OFFLINE=1
      export XDG_CACHE_HOME=/proc/cache
    command: uv venv
    check: |
      test "$(ls -A)" = .venv
  - name: the line names its own cache
    needs: [uv, python3]
    setup: |
      export UV_OFFLINE=1
    command: uv venv --cache-dir /proc/cache
    expect: no-fix
