format: 2
id: jq-not-found
tags: [restates-error]
when:
  trigger: there is no jq
  command: jq
  output:
    - 'jq: command not found'
    - 'jq: not found'
    - 'command not found: jq'
do:
  directive: Use `python3 -m json.tool` to print or check JSON, and Python's json module or `node -p` to pick values. Do not parse or edit it with grep and sed, which break on nesting and escapes.
