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
      output: |
        File "/usr/local/lib/python3.12/unittest/loader.py", line 137, in loadTestsFromName
            module = __import__(module_name)
                     ^^^^^^^^^^^^^^^^^^^^^^^
        ModuleNotFoundError: No module named 'nothing'
        ----------------------------------------------------------------------
        Ran 1 test in 0.000s
        FAILED (errors=1)
scenario:
  needs: [python3]
  setup: |
    mkdir tests
    printf 'import unittest\nclass Shop(unittest.TestCase):\n    def test_total(self): open("ran", "w")\n' > tests/test_shop.py
  command: python3 -m unittest 2>&1 | tail
  fix: python3 -m unittest discover -s tests
  check: |
    test -f ran
