examples:
  fires:
    - command: pip install .
      exit: 1
      output: |
        Defaulting to user installation because normal site-packages is not writeable
        ERROR: Directory '.' is not installable. Neither 'setup.py' nor 'pyproject.toml' found.
    - command: pip install -e .
      exit: 1
      output: |
        Defaulting to user installation because normal site-packages is not writeable
        Obtaining file:///app
        ERROR: file:///app does not appear to be a Python project: neither 'setup.py' nor 'pyproject.toml' found.
  silent:
    - command: pip install nothing
      exit: 1
      output: |
        Defaulting to user installation because normal site-packages is not writeable
        ERROR: Could not find a version that satisfies the requirement nothing (from versions: none)
        ERROR: No matching distribution found for nothing
scenario:
  needs: [python3]
  from: venv-with-greet
  setup: |
    echo ./greet-1.0-py3-none-any.whl > requirements.txt
  command: python3 -m pip install .
  fix: python3 -m pip install -r requirements.txt
  check: |
    test -f .venv/lib/*/site-packages/greet.py
    test ! -e pyproject.toml
