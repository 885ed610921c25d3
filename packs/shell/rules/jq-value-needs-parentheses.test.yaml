examples:
  fires:
    - command: 'jq -c ''{line: .line // 0}'' row.json > out'
      exit: 3
      output: |
        jq: error: syntax error, unexpected //, expecting '}' (Unix shell quoting issues?) at <top-level>, line 1:
    - command: 'jq ''{n: .a + 1}'' row.json'
      exit: 3
      output: |
        jq: error: syntax error, unexpected '+', expecting '}' (Unix shell quoting issues?) at <top-level>, line 1:
  silent:
    - command: 'jq ''{line: .line'' row.json'
      exit: 3
      output: |
        jq: error: syntax error, unexpected $end, expecting '}' (Unix shell quoting issues?) at <top-level>, line 1:
