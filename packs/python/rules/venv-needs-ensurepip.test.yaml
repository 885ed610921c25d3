examples:
  fires:
    - command: python3 -m venv .venv
      exit: 1
      output: |
        The virtual environment was not created successfully because ensurepip is not
        available.  On Debian/Ubuntu systems, you need to install the python3-venv
        package using the following command.
            apt install python3.11-venv
        You may need to use sudo with that command.  After installing the python3-venv
        package, recreate your virtual environment.
        Failing command: /app/.venv/bin/python3
  silent:
    - command: python3 -m venv /usr/venv
      exit: 1
      output: "Error: [Errno 30] Read-only file system: '/usr/venv'"
