format: 2
id: pytest-not-installed
tags: [common, restates-error]
when:
  trigger: this interpreter has no pytest
  output:
    - No module named pytest
    - No module named 'pytest'
do:
  directive: Use the project's own environment or test runner (see tox.ini, the Makefile, CI). Do not run the test file with plain python, which exits 0 and runs no test.
