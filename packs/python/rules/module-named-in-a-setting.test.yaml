examples:
  fires:
    - command: python3 main.py
      exit: 1
      output: |
        Traceback (most recent call last):
          File "/usr/lib/python3.11/importlib/__init__.py", line 126, in import_module
            return _bootstrap._gcd_import(name[level:], package, level)
          File "<frozen importlib._bootstrap>", line 1178, in _find_and_load
          File "<frozen importlib._bootstrap>", line 1142, in _find_and_load_unlocked
        ModuleNotFoundError: No module named 'shop'
  silent:
    - command: python3 -c "import pandas"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ModuleNotFoundError: No module named 'pandas'
scenario:
  needs: [python3]
  setup: |
    mkdir -p apps/shop
    echo 'open("ran", "w")' > apps/shop/__init__.py
    echo 'import importlib; APPS = ["shop"]; [importlib.import_module(name) for name in APPS]' > main.py
  command: python3 main.py
  fix: PYTHONPATH=apps python3 main.py
  check: |
    test -f ran
