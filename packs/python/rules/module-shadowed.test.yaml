examples:
  fires:
    - command: python3 random.py
      exit: 1
      output: |
        File "/app/random.py", line 1, in <module>
            import random; random.choice([1])
            ^^^^^^^^^^^^^
          File "/app/random.py", line 1, in <module>
            import random; random.choice([1])
                           ^^^^^^^^^^^^^
        AttributeError: partially initialized module 'random' has no attribute 'choice' (most likely due to a circular import)
    - command: python3 random.py
      exit: 1
      output: |
        File "/app/random.py", line 1, in <module>
            import random; random.choice([1])
            ^^^^^^^^^^^^^
          File "/app/random.py", line 1, in <module>
            import random; random.choice([1])
                           ^^^^^^^^^^^^^
        AttributeError: module 'random' has no attribute 'choice' (consider renaming '/app/random.py' since it has the same name as the standard library module named 'random' and the import system gives it precedence)
  silent:
    - command: python3 -c "import os; os.nothing"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        AttributeError: module 'os' has no attribute 'nothing'
scenario:
  needs: [python3]
  setup: |
    echo 'import random; random.choice([1]); open("ran", "w")' > random.py
  command: python3 random.py
  fix: mv random.py pick.py && python3 pick.py
  check: |
    test -f ran
