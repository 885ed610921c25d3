id: pytest-collects-nothing
when:
  trigger: pytest finds no tests
  command:
    - pytest
    - python -m pytest
  output: collected 0 items =
do:
  directive: Nothing was tested, so this is no pass. Files must be named test_*.py, functions test_*, and classes Test* with no __init__; check the folder and testpaths too. Do not accept exit code 5 as success.
examples:
  fires:
    - command: pytest
      exit: 5
      output: |
        ============================= test session starts ==============================
        platform linux -- Python 3.11.7, pytest-9.2.0, pluggy-1.7.0
        rootdir: /app
        collected 0 items
        ============================ no tests ran in 0.02s =============================
  silent:
    - command: pytest
      exit: 2
      output: |
        test_shop.py:1: in <module>
            import nothing
        E   ModuleNotFoundError: No module named 'nothing'
        =========================== short test summary info ============================
        ERROR test_shop.py
        !!!!!!!!!!!!!!!!!!!! Interrupted: 1 error during collection !!!!!!!!!!!!!!!!!!!!
        =============================== 1 error in 0.55s ===============================
unproven: 'The cure needs judgement: where the tests are.'
