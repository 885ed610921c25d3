examples:
  fires:
    - command: python3 reproduce.py
      exit: 2
      output: "python3: can't open file '/app/reproduce.py': [Errno 2] No such file or directory"
    - command: python2 reproduce.py
      exit: 2
      output: "python2: can't open file 'reproduce.py': [Errno 2] No such file or directory"
  silent:
    - command: python3 -c "open('reproduce.py')"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        FileNotFoundError: [Errno 2] No such file or directory: 'reproduce.py'
scenario:
  - name: in a folder below
    needs: [git, python3]
    setup: |
      git init -q work && cd work
      mkdir tools web
      echo 'open("ran", "w")' > tools/report.py
      cd web
    command: python3 tools/report.py
    fix: python3 "$(git ls-files -co ':/*report.py')"
    check: |
      test -f ran
  - name: at the root, where the error says it all
    needs: [git, python3]
    setup: git init -q work && cd work
    command: python3 report.py
    expect: silent
