examples:
  fires:
    - command: npm test
      exit: 1
      output: |
        Error: listen EPERM: operation not permitted 127.0.0.1
    - command: go test ./...
      exit: 1
      output: |
        panic: httptest: failed to listen on a port: listen tcp6 [::1]:0: bind: operation not permitted
  silent:
    - command: npm start
      exit: 1
      output: |
        Error: listen EADDRINUSE: address already in use :::3000
