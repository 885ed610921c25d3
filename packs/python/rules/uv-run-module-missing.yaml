format: 2
id: uv-run-module-missing
when:
  trigger: a module is missing under uv run
  command: uv run
  output:
    - No module named '
do:
  directive: '`uv run` has only what the project declares by default, and a script with a `# /// script` header only what that lists. Pass --extra or --group if pyproject.toml has the package there, or `--with PACKAGE` for this run. Run tests through pytest, not as a script. Do not use pip, which installs somewhere else.'
