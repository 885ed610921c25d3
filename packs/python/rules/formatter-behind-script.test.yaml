examples:
  fires:
    - command: make lint
      exit: 2
      output: |
        ruff format --check .
        unformatted: File would be reformatted
         --> shop.py:1:6
  silent:
    - command: make lint
      exit: 2
      output: |
        ruff format --check nothing.py
        io: /app/nothing.py: No such file or directory (os error 2)
        --> nothing.py:1:1
        make: *** [Makefile:2: lint] Error 2
scenario:
  needs: [ruff, make]
  setup: |
    echo 'total=1' > shop.py
    printf 'lint:\n\truff format --check .\n' > Makefile
  command: make lint
  fix: ruff format shop.py && make lint
  check: |
    grep -x 'total = 1' shop.py
