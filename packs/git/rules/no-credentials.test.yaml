examples:
  fires:
    - command: git clone http://localhost:8418/app.git
      exit: 128
      output: |
        Cloning into 'app'...
        fatal: could not read Username for 'http://localhost:8418': No such device or address
    - command: git ls-remote http://localhost:8418/app.git
      exit: 128
      output: "fatal: Authentication failed for 'http://localhost:8418/app.git/'"
  silent:
    - command: git clone http://localhost:9/app.git
      exit: 128
      output: |
        Cloning into 'app'...
        fatal: unable to access 'http://localhost:9/app.git/': Failed to connect to localhost port 9 after 0 ms: Couldn't connect to server
