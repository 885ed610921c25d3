format: 2
id: fish-syntax
tags: [restates-error]
when:
  trigger: zsh or bash is given the syntax of fish
  output:
    - parse error near `end'
    - ': end: command not found'
    - ': and: command not found'
do:
  directive: Your commands run in zsh or bash, even if the user's own shell is fish. Write `for x in …; do …; done`, `if …; then …; fi`, `x=$(…)` and `&&`.
