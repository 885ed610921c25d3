examples:
  fires:
    - command: uv run main.py
      exit: 1
      output: |
        import greet; open("ran", "w")
            ^^^^^^^^^^^^
        ModuleNotFoundError: No module named 'greet'
  silent:
    - command: uv run nothing.py
      exit: 2
      output: |
        error: Failed to spawn: nothing.py
          cause: No such file or directory (os error 2)
scenario:
  needs: [python3, uv]
  from: [uv-greet-files, greet-wheel]
  setup: |
    echo 'import greet; open("ran", "w")' > main.py
    mkdir ~/few
    ln -s /usr/bin/python3 $(type -P uv) ~/few
    export PATH=~/few
  command: uv run main.py
  fix: uv run --with ./greet-1.0-py3-none-any.whl main.py
  check: |
    test -f ran
