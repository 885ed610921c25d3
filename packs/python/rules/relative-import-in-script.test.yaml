examples:
  fires:
    - command: python3 shop/cli.py
      exit: 1
      output: |
        Traceback (most recent call last):
          File "/app/shop/cli.py", line 1, in <module>
            from . import prices
        ImportError: attempted relative import with no known parent package
  silent:
    - command: python3 -m shop.nothing
      exit: 1
      output: '/usr/bin/python3: No module named shop.nothing'
scenario:
  needs: [python3]
  setup: |
    mkdir shop
    touch shop/prices.py
    echo 'from . import prices; open("ran", "w")' > shop/cli.py
  command: python3 shop/cli.py
  fix: python3 -m shop.cli
  check: |
    test -f ran
