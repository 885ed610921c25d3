format: 2
id: black-check
tags: [obvious-fix]
when:
  trigger: Black finds files that are not formatted
  command: [black --check --diff, black --check]
  output: would be reformatted
do:
  directive: Run it without --check. Leave files that you never touched out of your commit.
  instead: black {args}
  if:
    file: [pyproject.toml, .pre-commit-config.yaml, requirements*.txt]
    contains: black
    not:
      - {output: would fail to reformat}
      - {file: [pyproject.toml, .pre-commit-config.yaml], contains: [tool.ruff.format, ruff-format]}
