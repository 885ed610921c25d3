format: 2
id: uv-program-not-installed
tags: [restates-error]
when:
  trigger: uv run cannot find a program in the project's environment
  command: uv run
  output: 'Failed to spawn: '
do:
  directive: 'It is probably in an extra or a dependency group: see pyproject.toml, and pass --extra or --group to `uv run`. Do not add it with `uv pip install`, which the next `uv sync` undoes.'
