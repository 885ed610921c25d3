examples:
  fires:
    - command: python3 -m pkg/a.py
      exit: 1
      output: "/usr/bin/python3: Error while finding module specification for 'pkg/a.py' (ModuleNotFoundError: No module named 'pkg/a'). Try using 'pkg/a' instead of 'pkg/a.py' as the module name."
    - command: python3 -m pkg/a
      exit: 1
      output: '/usr/bin/python3: No module named pkg/a'
    - command: python3 -m pkg.a.py
      exit: 1
      output: "/usr/bin/python3: Error while finding module specification for 'pkg.a.py' (ModuleNotFoundError: __path__ attribute not found on 'pkg.a' while trying to find 'pkg.a.py'). Try using 'pkg.a' instead of 'pkg.a.py' as the module name."
  silent:
    - command: python3 -m pkg.b
      exit: 1
      output: '/usr/bin/python3: No module named pkg.b'
    - command: python3 -m shop.cli
      exit: 1
      output: "/usr/bin/python3: Error while finding module specification for 'shop.cli' (ModuleNotFoundError: No module named 'shop')"
scenario:
  needs: [python3]
  setup: |
    mkdir shop
    echo 'open("ran", "w")' > shop/cli.py
  command: python3 -m shop/cli.py
  fix: python3 -m shop.cli
  check: |
    test -f ran
