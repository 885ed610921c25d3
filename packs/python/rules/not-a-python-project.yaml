format: 2
id: not-a-python-project
tags: [restates-error]
when:
  trigger: pip is asked to install a folder that is no Python project
  command: [pip install, python -m pip install]
  output:
    - Neither 'setup.py' nor 'pyproject.toml' found
do:
  directive: Find the project with `git ls-files ':/*pyproject.toml' ':/*setup.py'`. With only a requirements file, install that with -r.
