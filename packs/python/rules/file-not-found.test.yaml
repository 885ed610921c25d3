examples:
  fires:
    - command: python3 -c "open('data/input.csv')"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        FileNotFoundError: [Errno 2] No such file or directory: 'data/input.csv'
    - command: python3 -c "import subprocess; subprocess.run('ls -l')"
      exit: 1
      output: |
        self._execute_child(args, executable, preexec_fn, close_fds,
          File "/usr/lib/python3.11/subprocess.py", line 1901, in _execute_child
            raise child_exception_type(errno_num, err_msg, err_filename)
        FileNotFoundError: [Errno 2] No such file or directory: 'ls -l'
  silent:
    - command: python3 nothing.py
      exit: 2
      output: "python3: can't open file '/app/nothing.py': [Errno 2] No such file or directory"
scenario:
  needs: [python3]
  setup: |
    mkdir tools
    touch tools/prices.csv
    echo 'open("prices.csv"); open("../ran", "w")' > tools/report.py
  command: python3 tools/report.py
  fix: (cd tools && python3 report.py)
  check: |
    test -f ran
    test ! -e prices.csv
