format: 2
id: uv-not-a-project
tags: [restates-error]
when:
  trigger: a project command of uv runs where there is no pyproject.toml
  command: [uv add, uv sync, uv lock]
  output: No `pyproject.toml` found in current directory or any parent directory
do:
  directive: Find the project with `git ls-files ":/*pyproject.toml"`; with none, use `uv pip install`. `uv init` starts a second project.
