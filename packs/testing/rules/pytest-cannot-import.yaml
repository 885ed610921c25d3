id: pytest-cannot-import
tags:
  - common
when:
  trigger: pytest cannot import a test module
  command:
    - pytest
    - python -m pytest
  output: "E ModuleNotFoundError: No module named '"
do:
  directive: If the missing module is the project's own, put its root and src on PYTHONPATH, or install it with `pip install -e .`; if it is a dependency, use the project's environment. Do not add sys.path lines to the tests or leave the failing files out.
  run: export PYTHONPATH="$PWD/src:$PWD${PYTHONPATH:+:$PYTHONPATH}"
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
      output: "    return _bootstrap._gcd_import(name[level:], package, level)\n           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\ntests/test_shop.py:1: in <module>\n    import shop\nE   ModuleNotFoundError: No module named 'shop'\n=========================== short test summary info ============================\nERROR tests/test_shop.py\n"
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
  needs:
    - python3
    - pytest
  setup: |
    export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
    mkdir -p src/shop tests
    touch src/shop/__init__.py
    printf 'import shop\ndef test_total(): open("ran", "w")\n' > tests/test_shop.py
    echo 'def test_other(): pass' > tests/test_other.py
  command: pytest -q
  check: |
    test -f ran
