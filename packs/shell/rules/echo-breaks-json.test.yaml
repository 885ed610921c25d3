examples:
  fires:
    - command: echo "$json" | jq -r .body
      exit: 5
      output: |
        parse error: Invalid string: control characters from U+0000 through U+001F must be escaped at line 2, column 4
    - command: echo "$json" | python3 -c "import json, sys; json.load(sys.stdin)"
      exit: 1
      output: |
        json.decoder.JSONDecodeError: Invalid control character at: line 1 column 14 (char 13)
  silent:
    - command: jq . broken.json
      exit: 5
      output: |
        parse error: Invalid string: control characters from U+0000 through U+001F must be escaped at line 2, column 4
scenario:
  needs: [jq]
  setup: |
    shopt -s xpg_echo
    json='{"body": "one\ntwo"}'
  command: echo "$json" | jq -r .body > body
  fix: printf '%s' "$json" | jq -r .body > body
  check: |
    test "$(wc -l < body)" -eq 2
