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
  unless:
    output: 'command not found: {program} -'
do:
  directive: 'Nothing is missing: PATH was overwritten. In zsh `for path in`, `read path` and `path=` do that too, so use another name, such as `file`. If the shell lasts between calls, start a new one to get PATH back.'
