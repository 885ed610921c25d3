examples:
  fires:
    - command: pytest -q
      exit: 2
      output: |
        /usr/lib/python3.11/importlib/__init__.py:126: in import_module
            return _bootstrap._gcd_import(name[level:], package, level)
        tests/test_shop.py:1: in <module>
            import shop
        E   ModuleNotFoundError: No module named 'shop'
        =========================== short test summary info ============================
        ERROR tests/test_shop.py
    - command: python3 -m pytest
      exit: 2
      output: |
        return _bootstrap._gcd_import(name[level:], package, level)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        tests/test_shop.py:1: in <module>
            import shop
        E   ModuleNotFoundError: No module named 'shop'
        =========================== short test summary info ============================
        ERROR tests/test_shop.py
  silent:
    - command: pytest -q
      exit: 1
      output: |
        __________________________________ test_total __________________________________
        >   def test_total(): assert 0
        E   assert 0
        test_shop.py:1: AssertionError
        =========================== short test summary info ============================
        FAILED test_shop.py::test_total - assert 0
        1 failed in 0.16s
scenario:
  - name: the project's own package
    needs: [python3, pytest]
    setup: |
      export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
      mkdir shop tests
      touch shop/__init__.py
      printf 'import shop\ndef test_total(): open("ran", "w")\n' > tests/test_shop.py
      echo 'def test_other(): pass' > tests/test_other.py
    command: pytest -q
    check: |
      test -f ran
  - name: a dependency
    needs: [python3, pytest]
    setup: |
      export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
      echo 'import greet' > test_shop.py
    command: pytest -q
    expect: no-fix
  - name: the project has an environment of its own
    needs: [python3, pytest]
    setup: |
      export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
      mkdir shop tests
      touch shop/__init__.py
      printf 'import shop\ndef test_total(): open("ran", "w")\n' > tests/test_shop.py
      touch uv.lock
    command: pytest -q
    expect: no-fix
  - name: src is itself the package, and has a file named like a standard module
    needs: [python3, pytest]
    setup: |
      export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
      mkdir src tests
      touch src/__init__.py src/logging.py
      printf 'import src.logging\ndef test_total(): open("ran", "w")\n' > tests/test_shop.py
    command: pytest -q
    check: |
      test -f ran
