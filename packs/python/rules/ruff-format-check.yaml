format: 2
id: ruff-format-check
tags: [common, obvious-fix]
when:
  trigger: ruff finds files that are not formatted
  command: [ruff format --check --diff, ruff format --check, ruff format --diff]
  output: would be reformatted
do:
  directive: Run it without --check; `ruff check --fix` does not format. Leave files that you never touched out of your commit.
  instead: ruff format {args}
  if:
    any:
      - {file: [ruff.toml, .ruff.toml]}
      - {file: [pyproject.toml, .pre-commit-config.yaml], contains: ruff}
    not:
      - {file: [pyproject.toml, .pre-commit-config.yaml], contains: ['[tool.black]', psf/black]}
      - {output: [Failed to parse, invalid-syntax]}
