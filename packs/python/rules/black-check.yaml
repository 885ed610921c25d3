format: 2
id: black-check
when:
  trigger: Black finds files that are not formatted
  command: [black --check --diff, black --check]
  output: would be reformatted
do:
  directive: Run it without --check, with the same arguments. If `git status` then shows files that you never touched, leave them out of your commit. Do not format by hand.
  instead: black {args}
  if:
    file: [pyproject.toml, .pre-commit-config.yaml, requirements*.txt]
    contains: black
    not:
      - {output: would fail to reformat}
      - {file: [pyproject.toml, .pre-commit-config.yaml], contains: [tool.ruff.format, ruff-format]}
