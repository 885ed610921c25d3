format: 2
id: zsh-variable-not-split
when:
  trigger: zsh takes a variable that holds a command and its options for one word
  output: 'command not found: {program} -'
do:
  directive: zsh does not split a variable at spaces. Use an array (`run=(ls -l); "${run[@]}"`) or a function. The same holds for `for x in $list`, which runs once with the whole text.
