id: pytest-not-installed
tags:
  - common
when:
  trigger: this interpreter has no pytest
  output:
    - No module named pytest
    - No module named 'pytest'
do:
  directive: Look for the project's own environment (.venv, `conda env list`) or runner (see tox.ini, the Makefile, CI); failing that, install its declared test dependencies. Do not run the test file with plain python, which exits 0 and runs no test; unittest finds only TestCase classes.
examples:
  fires:
    - command: python3 -m pytest
      exit: 1
      output: '/usr/local/bin/python3: No module named pytest'
    - command: python3 test_shop.py
      exit: 1
      output: |
        Traceback (most recent call last):
          File "/app/test_shop.py", line 1, in <module>
            import pytest
        ModuleNotFoundError: No module named 'pytest'
  silent:
    - command: python3 -c "import pytest_cov"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ModuleNotFoundError: No module named 'pytest_cov'
unproven: 'The cure needs judgement: which environment or runner the project uses.'
