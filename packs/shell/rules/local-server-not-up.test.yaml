examples:
  fires:
    - command: curl -sS localhost:8000/health
      exit: 7
      output: "curl: (7) Failed to connect to localhost port 8000 after 0 ms: Couldn't connect to server"
    - command: curl -sS 127.0.0.1:8000
      exit: 7
      output: "curl: (7) Failed to connect to 127.0.0.1 port 8000 after 0 ms: Couldn't connect to server"
  silent:
    - command: curl -fsS localhost:8000/health
      exit: 22
      output: 'curl: (22) The requested URL returned error: 404'
scenario:
  needs: [python3, curl]
  setup: |
    echo up > health
  command: curl -sS 127.0.0.1:8472/health > answer
  fix: |
    nohup python3 -m http.server -b 127.0.0.1 8472 &> server.log &
    curl -s --retry 10 --retry-connrefused 127.0.0.1:8472/health > answer
  check: |
    test "$(cat answer)" = "up"
