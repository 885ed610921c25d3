examples:
  fires:
    - command: python3 main.py
      exit: 1
      output: |
        Overwrite? Traceback (most recent call last):
          File "/app/main.py", line 1, in <module>
            input("Overwrite? ")
        EOFError: EOF when reading a line
  silent:
    - command: python3 -c "import pickle; pickle.loads(b'')"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        EOFError: Ran out of input
scenario:
  needs: [python3]
  setup: |
    echo 'input("Name? ") == "shop" and open("ran", "w")' > main.py
  command: python3 main.py
  fix: printf 'shop\n' | python3 main.py
  check: |
    test -f ran
