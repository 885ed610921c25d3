examples:
  fires:
    - command: pip install ./greet-1.0-py3-none-any.whl
      exit: 1
      output: |
        Defaulting to user installation because normal site-packages is not writeable
        Processing ./greet-1.0-py3-none-any.whl
        ERROR: Package 'greet' requires a different Python: 3.10.13 not in '>=3.12'
  silent:
    - command: pip install nothing
      exit: 1
      output: |
        Defaulting to user installation because normal site-packages is not writeable
        ERROR: Could not find a version that satisfies the requirement nothing (from versions: none)
        ERROR: No matching distribution found for nothing
scenario:
  needs: [python3, python3.8]
  setup: |
    mkdir -p wheel/greet-1.0.dist-info
    touch wheel/greet.py wheel/greet-1.0.dist-info/RECORD
    printf 'Metadata-Version: 2.1\nName: greet\nVersion: 1.0\nRequires-Python: >=3.9\n' > wheel/greet-1.0.dist-info/METADATA
    printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' > wheel/greet-1.0.dist-info/WHEEL
    (cd wheel && python3 -m zipfile -c ../greet-1.0-py3-none-any.whl *)
    rm -r wheel
    export PIP_NO_INDEX=1
  command: python3.8 -m pip install --user ./greet-1.0-py3-none-any.whl
  fix: /usr/bin/python3 -m venv --without-pip --system-site-packages .venv && .venv/bin/python -m pip install ./greet-1.0-py3-none-any.whl
  check: |
    test -f .venv/lib/*/site-packages/greet.py
