format: 2
id: shell-cannot-open-path
when:
  trigger: the shell cannot find a program given by path, or the folder of a redirection
  output:
    - 'bash: line {line}: {path}: No such file or directory'
    - 'bash: {path}: No such file or directory'
    - ': Directory nonexistent'
    - 'zsh:{line}: no such file or directory: {path}'
    - '(eval):{line}: no such file or directory: {path}'
  fallback: true
do:
  directive: That command never started. For `> FILE`, make the folder first. For a program or an input, check `pwd` and that it was built.
