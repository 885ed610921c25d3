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
scenario:
  needs: [python3, pytest]
  setup: |
    export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
    echo 'def test_total(): open("ran", "w")' > test_shop.py
    python3 -m venv --without-pip bare
    project=$(dirname "$(type -P pytest)")
  command: bare/bin/python -m pytest -q test_shop.py
  fix: '"$project/python3" -m pytest -q test_shop.py'
  check: |
    test -f ran
