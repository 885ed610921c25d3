examples:
  fires:
    - command: jq .name package.json
      exit: 127
      output: 'bash: line 1: jq: command not found'
    - command: jq .name package.json
      exit: 127
      output: 'sh: 1: jq: not found'
    - command: jq .name package.json
      exit: 127
      output: 'zsh:1: command not found: jq'
  silent:
    - command: jq .name package.json
      exit: 2
      output: 'jq: error: Could not open file package.json: No such file or directory'
scenario:
  needs: [python3]
  setup: |
    echo '{"name": "shop"}' > package.json
    mkdir "$HOME/few" && ln -s $(type -P python3 cat) "$HOME/few" && export PATH="$HOME/few"
  command: jq -r .name package.json > name
  fix: python3 -c "import json; print(json.load(open('package.json'))['name'])" > name
  check: |
    test "$(cat name)" = "shop"
