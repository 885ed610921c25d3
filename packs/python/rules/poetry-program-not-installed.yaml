format: 2
id: poetry-program-not-installed
tags: [restates-error]
when:
  trigger: poetry run cannot find a program in the project's environment
  command: poetry run
  output: 'Command not found: {name}'
  unless:
    output: 'not found: poetry'
do:
  directive: Each clone or worktree gets an empty environment. Run `poetry install`, with --with or --extras if pyproject.toml lists {name} there.
