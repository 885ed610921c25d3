id: requires-other-python
when:
  trigger: a package does not support this version of Python
  command:
    - pip install
    - python -m pip install
  output: requires a different Python
do:
  directive: 'Make the environment with an interpreter in that range (`ls /usr/bin/python3*`, `uv python list`). Do not pass --ignore-requires-python or lower the bound: the failure returns at import.'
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
unproven: The cure is another interpreter, which a scenario cannot count on.
