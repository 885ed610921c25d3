format: 2
id: zsh-variable-not-split
when:
  trigger: zsh takes a variable that holds a command and its options for one word
  output: 'command not found: {name} -'
  # The dash may begin the next line of the output.
  unless:
    output: ['command not found: {name} ---', 'command not found: {name} -rw']
  if:
    not: {command: '{name}'}
do:
  directive: zsh does not split a variable at spaces. Use an array (`run=(ls -l); "${run[@]}"`) or a function. The same holds for `for x in $list`, which runs once with the whole text.
