format: 2
id: uv-not-a-project
tags: [restates-error]
when:
  trigger: a project command of uv runs where there is no pyproject.toml
  command: [uv add, uv sync, uv lock]
  output: No `pyproject.toml` found in current directory or any parent directory
do:
  directive: Look for the project with `git ls-files ":/*pyproject.toml"`, and run there. If it has only a requirements file or setup.py, use `uv pip install` in a virtual environment. Do not run `uv init` as the hint says, which starts a second project and adds files to the repository.
