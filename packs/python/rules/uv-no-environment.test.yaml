examples:
  fires:
    - command: uv pip install ./greet-1.0-py3-none-any.whl
      exit: 2
      output: 'error: No virtual environment found; run `uv venv` to create an environment, or pass `--system` to install into a non-virtual environment'
  silent:
    - command: uv pip install nothing
      exit: 1
      output: |
        error: No solution found when resolving dependencies
          cause: Because nothing was not found in the cache and you require nothing, we can conclude that your requirements are unsatisfiable.
        hint: Packages were unavailable because the network was disabled. When the network is disabled, registry packages may only be read from the cache.
scenario:
  - name: no environment
    needs: [uv, python3]
    setup: |
      export UV_OFFLINE=1
      mkdir -p wheel/greet-1.0.dist-info
      echo 'WORD = "hello"' > wheel/greet.py
      printf 'Metadata-Version: 2.1\nName: greet\nVersion: 1.0\n' > wheel/greet-1.0.dist-info/METADATA
      printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' > wheel/greet-1.0.dist-info/WHEEL
      touch wheel/greet-1.0.dist-info/RECORD
      (cd wheel && python3 -m zipfile -c ../greet-1.0-py3-none-any.whl *)
      # uv would take an environment that is on the PATH.
      mkdir "$HOME/few"
      ln -s "$(python3 -c 'import os, sys; print(os.path.realpath(sys.executable))')" "$HOME/few/python3"
      ln -s $(type -P uv) "$HOME/few"
      export PATH="$HOME/few"
    command: uv pip install ./greet-1.0-py3-none-any.whl
    check: |
      .venv/bin/python -c "import greet"
  - name: one by another name
    needs: [uv, python3]
    setup: |
      export UV_OFFLINE=1
      python3 -m venv --without-pip venv
      mkdir ~/few
      ln -s /usr/bin/python3 $(type -P uv) ~/few
      export PATH=~/few
    command: uv pip install greet
    expect: no-fix
  - name: the next command would miss the new environment
    needs: [uv, python3]
    setup: |
      export UV_OFFLINE=1
      mkdir ~/few
      ln -s /usr/bin/python3 $(type -P uv) ~/few
      export PATH=~/few
    command: uv pip install greet && python3 main.py
    expect: no-fix
  - name: a certain Python is asked for
    needs: [uv, python3]
    setup: |
      export UV_OFFLINE=1
      mkdir ~/few
      ln -s /usr/bin/python3 $(type -P uv) ~/few
      export PATH=~/few
    command: uv pip install --python 3 greet
    expect: no-fix
  - name: nothing is being installed
    needs: [uv, python3]
    setup: |
      export UV_OFFLINE=1
      mkdir ~/few
      ln -s /usr/bin/python3 $(type -P uv) ~/few
      export PATH=~/few
    command: uv pip uninstall greet
    expect: no-fix
