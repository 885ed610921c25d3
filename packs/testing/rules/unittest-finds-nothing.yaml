id: unittest-finds-nothing
when:
  trigger: unittest discovers no tests
  command: python -m unittest
  output: Ran 0 tests in
do:
  directive: Nothing was tested. Name the folder with `discover -s tests`, since discovery skips folders that have no __init__.py. Plain test functions need pytest. Before Python 3.12 this run exits 0, and is still no pass.
examples:
  fires:
    - command: python3 -m unittest
      exit: 5
      output: |
        ----------------------------------------------------------------------
        Ran 0 tests in 0.000s
        NO TESTS RAN
  silent:
    - command: python3 -m unittest nothing
      exit: 1
      output: "  File \"/usr/local/lib/python3.12/unittest/loader.py\", line 137, in loadTestsFromName\n    module = __import__(module_name)\n             ^^^^^^^^^^^^^^^^^^^^^^^\nModuleNotFoundError: No module named 'nothing'\n----------------------------------------------------------------------\nRan 1 test in 0.000s\nFAILED (errors=1)\n"
unproven: It is a failure only from Python 3.12 on, which a scenario cannot count on.
