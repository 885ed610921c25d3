id: not-a-python-project
when:
  trigger: pip is asked to install a folder that is no Python project
  command:
    - pip install
    - python -m pip install
  output:
    - Neither 'setup.py' nor 'pyproject.toml' found
do:
  directive: Find the project with `find . -maxdepth 3 -name pyproject.toml -o -name setup.py`. If there is only a requirements file, install that with -r and run the code in place. Do not add packaging files just to install it.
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
unproven: 'The cure needs judgement: where the project is.'
