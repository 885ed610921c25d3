format: 2
id: pytest-not-installed
tags: [common]
when:
  trigger: this interpreter has no pytest
  output:
    - No module named pytest
    - No module named 'pytest'
do:
  directive: Look for the project's own environment (.venv, `uv run`, `conda env list`) or runner (see tox.ini, the Makefile, CI); failing that, install its declared test dependencies, or use `uv run --with pytest pytest`. Do not run the test file with plain python, which exits 0 and runs no test; unittest finds only TestCase classes.
