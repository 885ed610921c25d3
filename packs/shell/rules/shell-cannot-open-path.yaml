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
  directive: The shell gave up before it started that command. For `> FILE`, make the folder first with mkdir -p. For a program or an input, check `pwd` and that it was built, and try `command -v NAME`. Do not go on as if the step had run.
