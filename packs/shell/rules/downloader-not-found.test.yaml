examples:
  fires:
    - command: curl -s localhost:8000
      exit: 127
      output: 'bash: line 1: curl: command not found'
    - command: curl -s localhost:8000
      exit: 127
      output: 'sh: 1: curl: not found'
    - command: curl -s localhost:8000
      exit: 127
      output: 'zsh:1: command not found: curl'
    - command: wget localhost:8000
      exit: 127
      output: 'bash: line 1: wget: command not found'
    - command: wget localhost:8000
      exit: 127
      output: 'sh: 1: wget: not found'
    - command: wget localhost:8000
      exit: 127
      output: 'zsh:1: command not found: wget'
  silent:
    - command: curl -sS localhost:9
      exit: 7
      output: "curl: (7) Failed to connect to localhost port 9 after 0 ms: Couldn't connect to server"
scenario:
  needs: [python3]
  setup: |
    echo rows > source.csv
    mkdir "$HOME/few" && ln -s $(type -P python3 cat) "$HOME/few" && export PATH="$HOME/few"
  command: curl -o data.csv "file://$PWD/source.csv"
  fix: python3 -c "import urllib.request as r; r.urlretrieve('file://$PWD/source.csv', 'data.csv')"
  check: |
    test "$(cat data.csv)" = "rows"
