examples:
  fires:
    - command: pytest -q
      exit: 4
      output: |
        ERROR: usage: pytest [options] [file_or_dir] [file_or_dir] [...]
        pytest: error: unrecognized arguments: --cov=shop
          inifile: /app/pytest.ini
          rootdir: /app
    - command: pytest -n 4
      exit: 4
      output: |
        ERROR: usage: pytest [options] [file_or_dir] [file_or_dir] [...]
        pytest: error: unrecognized arguments: -n
          inifile: None
          rootdir: /app
    - command: python3 -m pytest --timeout=60
      exit: 4
      output: |
        ERROR: usage: python -m pytest [options] [file_or_dir] [file_or_dir] [...]
        python -m pytest: error: unrecognized arguments: --timeout=60
          inifile: None
          rootdir: /app
  silent:
    - command: pytest --verbos9
      exit: 4
      output: |
        ERROR: usage: pytest [options] [file_or_dir] [file_or_dir] [...]
        pytest: error: unrecognized arguments: --verbos9
          inifile: None
          rootdir: /app
scenario:
  - name: the config adds the option
    needs: [python3, pytest]
    setup: |
      export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
      echo 'def test_total(): open("ran", "w")' > test_shop.py
      printf '[pytest]\naddopts = --cov=shop -m "not live"\nmarkers = live\n' > pytest.ini
      printf 'import pytest\n@pytest.mark.live\ndef test_pay(): open("paid", "w")\n' > test_live.py
    command: pytest -q
    fix: pytest -q -o addopts='-m "not live"'
    check: |
      test -f ran
      test ! -e paid
      grep -e --cov pytest.ini
  - name: the option was typed
    needs: [python3, pytest]
    setup: |
      export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
      echo 'def test_total(): open("ran", "w")' > test_shop.py
    command: pytest -q --cov
    fix: pytest -q
    check: |
      test -f ran
