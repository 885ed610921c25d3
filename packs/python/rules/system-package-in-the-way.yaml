id: system-package-in-the-way
when:
  trigger: pip cannot replace a package that something else installed
  command:
    - pip install
    - python -m pip install
  output:
    - RECORD file not found
    - uninstall-no-record-file
do:
  directive: The system's package manager owns that copy. Install into a virtual environment, with --system-site-packages if you need the rest. Do not delete its files or install over them, which mixes two versions.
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
unproven: It takes a system's own Python to write to, which a scenario does not have.
