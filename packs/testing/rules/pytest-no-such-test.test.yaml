examples:
  fires:
    - command: pytest tests/test_shop.py
      exit: 4
      output: |
        ERROR: file or directory not found: tests/test_shop.py
        ============================= test session starts ==============================
        platform linux -- Python 3.11.7, pytest-9.2.0, pluggy-1.7.0
        rootdir: /app
        collected 0 items
        ============================ no tests ran in 0.01s =============================
    - command: python3 -m pytest test_shop.py::test_price
      exit: 4
      output: |
        ERROR: not found: /app/test_shop.py::test_price
        (no match in any of [<Module test_shop.py>])
        ============================= test session starts ==============================
        platform linux -- Python 3.11.7, pytest-9.2.0, pluggy-1.7.0
        rootdir: /app
        collected 0 items
        ============================ no tests ran in 0.02s =============================
  silent:
    - command: pytest -k price
      exit: 5
      output: |
        ============================= test session starts ==============================
        platform linux -- Python 3.11.7, pytest-9.2.0, pluggy-1.7.0
        rootdir: /app
        collected 1 item / 1 deselected / 0 selected
        ============================ 1 deselected in 0.03s =============================
scenario:
  needs: [python3, pytest]
  setup: |
    export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
    printf 'class TestShop:\n    def test_total(self): open("ran", "w")\n' > test_shop.py
  command: pytest -q test_shop.py::test_total
  fix: pytest -q test_shop.py::TestShop::test_total
  check: |
    test -f ran
