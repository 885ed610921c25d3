format: 2
id: uv-run-module-missing
tags: [restates-error]
when:
  trigger: a module is missing under uv run
  command: uv run
  output:
    - No module named '
do:
  directive: '`uv run` has only the default dependencies, or those in a script''s header. Pass --extra or --group, or `--with PACKAGE` for this run. pip installs somewhere else.'
