examples:
  fires:
    - command: python3 -c "from collections import Mapping"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ImportError: cannot import name 'Mapping' from 'collections' (/usr/local/lib/python3.12/collections/__init__.py)
    - command: python3 -c "import collections; collections.Mapping"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        AttributeError: module 'collections' has no attribute 'Mapping'
    - command: python3 -c "import collections; collections.MutableMapping"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        AttributeError: module 'collections' has no attribute 'MutableMapping'
    - command: python3 -c "import collections; collections.Iterable"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        AttributeError: module 'collections' has no attribute 'Iterable'
    - command: python3 -c "import collections; collections.Callable"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        AttributeError: module 'collections' has no attribute 'Callable'
    - command: python3 -c "import pkgutil; pkgutil.ImpImporter"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        AttributeError: module 'pkgutil' has no attribute 'ImpImporter'. Did you mean: 'zipimporter'?
    - command: python3 -c "import inspect; inspect.getargspec"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        AttributeError: module 'inspect' has no attribute 'getargspec'. Did you mean: 'getargs'?
  silent:
    - command: python3 -c "import collections; collections.Dequeue"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        AttributeError: module 'collections' has no attribute 'Dequeue'. Did you mean: 'deque'?
scenario:
  needs: [python3, python3.8]
  setup: |
    echo 'from collections import Mapping; open("ran", "w")' > main.py
  command: /usr/bin/python3 main.py
  fix: python3.8 main.py
  check: |
    test -f ran
