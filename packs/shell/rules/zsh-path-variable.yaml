format: 2
id: zsh-path-variable
when:
  trigger: zsh loses the basic programs after a variable called path is set
  output:
    - 'command not found: grep'
    - 'command not found: head'
    - 'command not found: basename'
    - 'command not found: dirname'
    - 'command not found: mkdir'
    - 'command not found: wc'
    - 'command not found: sed'
    - 'command not found: cat'
  unless:
    output:
      - 'command not found: {program} -'
      # Other words that start so, such as `headers` between backticks.
      - 'command not found: grep{rest}'
      - 'command not found: head{rest}'
      - 'command not found: basename{rest}'
      - 'command not found: dirname{rest}'
      - 'command not found: mkdir{rest}'
      - 'command not found: wc{rest}'
      - 'command not found: sed{rest}'
      - 'command not found: cat{rest}'
do:
  directive: 'Nothing needs installing: this shell has lost its PATH. In zsh `for path in`, `read path` and `path=` overwrite it, so use another name, such as `file`. If the shell lasts between calls, start a new one to get PATH back.'
