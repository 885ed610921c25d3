examples:
  fires:
    - command: pytest -q
      exit: 2
      output: |
        ==================================== ERRORS ====================================
        ______________________ ERROR collecting cli/test_main.py _______________________
        import file mismatch:
        imported module 'test_main' has this __file__ attribute:
          /app/api/test_main.py
        which is not the same as the test file we want to collect:
          /app/cli/test_main.py
    - command: python3 -m pytest
      exit: 2
      output: |
        rootdir: /app
        collected 1 item / 1 error
        ==================================== ERRORS ====================================
        ______________________ ERROR collecting cli/test_main.py _______________________
        import file mismatch:
        imported module 'test_main' has this __file__ attribute:
          /app/api/test_main.py
  silent:
    - command: pytest nothing
      exit: 4
      output: |
        ERROR: file or directory not found: nothing
        ============================= test session starts ==============================
        platform linux -- Python 3.11.2, pytest-7.2.1, pluggy-1.0.0+repack
        rootdir: /app
        collected 0 items
        ============================ no tests ran in 0.00s =============================
scenario:
  needs: [python3, pytest]
  setup: |
    export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
    mkdir api cli
    echo 'def test_api(): open("api.ran", "w")' > api/test_main.py
    echo 'def test_cli(): open("cli.ran", "w")' > cli/test_main.py
  command: pytest -q
  fix: pytest -q --import-mode=importlib
  check: |
    test -f api.ran
    test -f cli.ran
