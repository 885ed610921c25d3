examples:
  fires:
    - command: jq 'select(.a \!= null)' rows.json
      exit: 3
      output: |
        jq: error: syntax error, unexpected INVALID_CHARACTER, expecting ';' or ')' (Unix shell quoting issues?) at <top-level>, line 1:
        select(.a \!= null)
        jq: 1 compile error
  silent:
    - command: jq 'select(.a != null' rows.json
      exit: 3
      output: |
        jq: error: syntax error, unexpected $end
        select(.a != null
scenario:
  needs: [jq]
  setup: |
    echo '{"a": 1} {"b": 2}' > rows.json
  command: jq -c 'select(.a \!= null)' rows.json > found
  fix: jq -c 'select(.a == null | not)' rows.json > found
  check: |
    test "$(cat found)" = '{"a":1}'
