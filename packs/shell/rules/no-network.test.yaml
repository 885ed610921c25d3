examples:
  fires:
    - command: curl -sS https://files.invalid/data.csv
      exit: 6
      output: 'curl: (6) Could not resolve host: files.invalid'
    - command: wget https://files.invalid/data.csv
      exit: 4
      output: |
        --2026-12-25 10:40:33--  https://files.invalid/data.csv
        Resolving files.invalid (files.invalid)... failed: Temporary failure in name resolution.
        wget: unable to resolve host address ‘files.invalid’
    - command: python3 -c "import socket; socket.getaddrinfo('files.invalid', 443)"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
          File "/usr/lib/python3.11/socket.py", line 962, in getaddrinfo
            for res in _socket.getaddrinfo(host, port, family, type, proto, flags):
                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        socket.gaierror: [Errno -3] Temporary failure in name resolution
  silent:
    - command: curl -sS localhost:9
      exit: 7
      output: "curl: (7) Failed to connect to localhost port 9 after 0 ms: Couldn't connect to server"
