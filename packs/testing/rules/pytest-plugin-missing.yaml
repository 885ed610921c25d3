id: pytest-plugin-missing
when:
  trigger: pytest is given an option of a plugin that is not installed
  command:
    - pytest
    - python -m pytest
  output:
    - 'unrecognized arguments: --cov'
    - 'unrecognized arguments: -n'
    - 'unrecognized arguments: --timeout'
do:
  directive: Install the project's test dependencies (pytest-cov, pytest-xdist, pytest-timeout). For one run without them, drop the option if you typed it, or pass `-o addopts=` if the config adds it. Do not edit it out of the config, which CI relies on.
  run: export PYTEST_ADDOPTS="$PYTEST_ADDOPTS -o addopts="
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
  needs:
    - python3
    - pytest
  setup: |
    echo 'def test_total(): open("ran", "w")' > test_shop.py
    printf '[pytest]\naddopts = --cov=shop\n' > pytest.ini
    export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
  command: pytest -q
  check: |
    test -f ran
    grep -e --cov pytest.ini
