examples:
  fires:
    - command: jq .name users.json
      exit: 5
      output: 'jq: error (at users.json:1): Cannot index array with string "name"'
    - command: jq '.items[]' page.json
      exit: 5
      output: 'jq: error (at page.json:1): Cannot iterate over null (null)'
  silent:
    - command: jq .name nothing.json
      exit: 2
      output: 'jq: error: Could not open file nothing.json: No such file or directory'
scenario:
  needs: [jq]
  setup: |
    echo '[{"name": "ada"}]' > users.json
  command: jq -r .name users.json > names
  fix: jq -r '.[].name' users.json > names
  check: |
    test "$(cat names)" = "ada"
