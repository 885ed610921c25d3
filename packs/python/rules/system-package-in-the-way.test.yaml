examples:
  fires:
    - command: python3 -m pip install --force-reinstall ./greet-1.0-py3-none-any.whl
      exit: 1
      output: |
        Processing ./greet-1.0-py3-none-any.whl
        Installing collected packages: greet
          Attempting uninstall: greet
            Found existing installation: greet 1.0
        ERROR: Cannot uninstall greet 1.0, RECORD file not found. You might be able to recover from this via: 'pip install --force-reinstall --no-deps greet==1.0'.
    - command: pip --python .venv/bin/python install --force-reinstall ./greet-1.0-py3-none-any.whl
      exit: 1
      output: |
        Processing ./greet-1.0-py3-none-any.whl
        Installing collected packages: greet
          Attempting uninstall: greet
            Found existing installation: greet 1.0
        error: uninstall-no-record-file
        × Cannot uninstall greet 1.0
        ╰─> The package's contents are unknown: no RECORD file was found for greet.
  silent:
    - command: python3 -m pip install nothing
      exit: 1
      output: |
        ERROR: Could not find a version that satisfies the requirement nothing (from versions: none)
        ERROR: No matching distribution found for nothing
scenario:
  needs: [python3]
  from: venv-with-greet
  setup: |
    mkdir -p wheel/greet-2.0.dist-info
    touch wheel/greet.py wheel/greet-2.0.dist-info/RECORD
    printf 'Metadata-Version: 2.1\nName: greet\nVersion: 2.0\n' > wheel/greet-2.0.dist-info/METADATA
    printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' > wheel/greet-2.0.dist-info/WHEEL
    (cd wheel && python3 -m zipfile -c ../greet-2.0-py3-none-any.whl *)
    rm -r wheel
    python3 -m zipfile -e ./greet-1.0-py3-none-any.whl .venv/lib/*/site-packages
    rm .venv/lib/*/site-packages/*/RECORD
  command: python3 -m pip install -f . greet==2.0
  fix: python3 -m venv --without-pip --system-site-packages own && own/bin/python -m pip install -f . greet==2.0
  check: |
    test -d own/lib/*/site-packages/greet-2.0.dist-info
    test -d .venv/lib/*/site-packages/greet-1.0.dist-info
