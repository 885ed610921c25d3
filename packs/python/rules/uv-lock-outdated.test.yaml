examples:
  fires:
    - command: uv sync --locked
      exit: 1
      output: |
        Using CPython 3.11.2 interpreter at: /usr/bin/python3
        Creating virtual environment at: .venv
        Resolved 2 packages in 9ms
        error: The lockfile at `uv.lock` needs to be updated, but `--locked` was provided.
          cause: Requirements for `shop==1.0` differ; added: greet @ file:///app/greet-1.0-py3-none-any.whl
        hint: To update the lockfile, run `uv lock`.
  silent:
    - command: uv sync
      exit: 2
      output: |
        error: No `pyproject.toml` found in current directory or any parent directory
        hint: To create a project, run `uv init`.
scenario:
  - name: a dependency was added
    needs: [uv, python3]
    setup: |
      export UV_OFFLINE=1
      mkdir -p wheel/greet-1.0.dist-info
      echo 'WORD = "hello"' > wheel/greet.py
      printf 'Metadata-Version: 2.1\nName: greet\nVersion: 1.0\n' > wheel/greet-1.0.dist-info/METADATA
      printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' > wheel/greet-1.0.dist-info/WHEEL
      touch wheel/greet-1.0.dist-info/RECORD
      (cd wheel && python3 -m zipfile -c ../greet-1.0-py3-none-any.whl *)
      printf '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.9"\n' > pyproject.toml
      uv lock -q
      printf 'dependencies = ["greet"]\n[tool.uv.sources]\ngreet = { path = "greet-1.0-py3-none-any.whl" }\n' >> pyproject.toml
    command: uv sync --locked
    check: |
      .venv/bin/python -c "import greet"
  - name: a project in another folder
    needs: [uv, python3]
    setup: |
      export UV_OFFLINE=1
      mkdir api
      cd api
      printf '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.9"\n' > pyproject.toml
      uv lock -q
      sed -i.bak s/1.0/2.0/ pyproject.toml
      cd ..
    command: uv sync --locked --project api
    expect: no-fix
  - name: a variable forbids locking
    needs: [uv, python3]
    setup: |
      export UV_OFFLINE=1
      printf '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.9"\n' > pyproject.toml
      uv lock -q
      sed -i.bak s/1.0/2.0/ pyproject.toml
      export UV_LOCKED=1
    command: uv sync
    expect: no-fix
  - name: the line resolves in another way
    needs: [uv, python3]
    setup: |
      export UV_OFFLINE=1
      printf '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.9"\n' > pyproject.toml
      uv lock -q
    command: uv sync --locked --resolution lowest
    expect: no-fix
