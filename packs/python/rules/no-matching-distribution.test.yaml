examples:
  fires:
    - command: pip install sqlite3
      exit: 1
      output: |
        Defaulting to user installation because normal site-packages is not writeable
        ERROR: Could not find a version that satisfies the requirement sqlite3 (from versions: none)
        ERROR: No matching distribution found for sqlite3
    - command: python3 -m pip install --retries 1 --index-url http://localhost:9/simple requests
      exit: 1
      output: |
        Defaulting to user installation because normal site-packages is not writeable
        Looking in indexes: http://localhost:9/simple
        WARNING: Retrying (Retry(total=0, connect=None, read=None, redirect=None, status=None)) after connection broken by 'NewConnectionError('<pip._vendor.urllib3.connection.HTTPConnection object at 0x7fd35dd1bb60>: Failed to establish a new connection: [Errno 111] Connection refused')': /simple/requests/
        ERROR: Could not find a version that satisfies the requirement requests (from versions: none)
        ERROR: No matching distribution found for requests
  silent:
    - command: pip install -r nothing.txt
      exit: 1
      output: |
        Defaulting to user installation because normal site-packages is not writeable
        ERROR: Could not open requirements file: [Errno 2] No such file or directory: 'nothing.txt'
scenario:
  needs: [python3]
  from: venv-with-greet
  command: python3 -m pip install -f . greet==9
  fix: python3 -m pip install -f . greet==1.0
  check: |
    test -f .venv/lib/*/site-packages/greet.py
