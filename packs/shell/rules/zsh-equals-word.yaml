format: 2
id: zsh-equals-word
when:
  trigger: zsh takes a word that starts with = for the name of a program
  output:
    - ':{line}: ={signs} not found'
    - ':{line}: = not found'
do:
  directive: "Quote it, as in `echo '==='`, and write `=` for `==` inside `[ ]`: zsh reads =WORD as the path of a program. The rest of the line did not run."
