examples:
  fires:
    - command: pytest -q
      exit: 2
      output: |
        tests/test_shop.py:1: in <module>
            import shop
        E   ModuleNotFoundError: No module named 'shop'
        =========================== short test summary info ============================
        ERROR tests/test_shop.py
  silent:
    - command: pytest -q
      exit: 2
      output: |
        E       def (
        E           ^
        E   SyntaxError: invalid syntax
        =========================== short test summary info ============================
        ERROR tests/test_shop.py
scenario:
  - name: nothing is installed
    needs: [python3, pytest]
    setup: |
      export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
      mkdir -p src/shop tests
      touch src/shop/__init__.py
      printf 'import shop\ndef test_total(): open("ran", "w")\n' > tests/test_shop.py
      echo 'def test_other(): pass' > tests/test_other.py
    command: pytest -q
    check: |
      test -f ran
  - name: the project has an environment of its own
    needs: [python3, pytest]
    setup: |
      export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
      mkdir -p src/shop tests
      touch src/shop/__init__.py
      printf 'import shop\ndef test_total(): open("ran", "w")\n' > tests/test_shop.py
      echo 'def test_other(): pass' > tests/test_other.py
      touch uv.lock
    command: pytest -q
    expect: no-fix
  - name: the package reads its installed version
    needs: [python3, pytest]
    setup: |
      export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
      mkdir -p src/shop tests
      touch src/shop/__init__.py
      printf 'import shop\ndef test_total(): open("ran", "w")\n' > tests/test_shop.py
      echo 'def test_other(): pass' > tests/test_other.py
      echo 'from importlib.metadata import version; version("shop")' > src/shop/__init__.py
    command: pytest -q
    expect: no-fix
