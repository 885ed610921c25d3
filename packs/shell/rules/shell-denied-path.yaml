format: 2
id: shell-denied-path
when:
  trigger: the shell may not run a file given by path, or write to a redirection
  output:
    - 'bash: line {line}: {path}: Permission denied'
    - 'sh: {line}: {path}: Permission denied'
    - 'sh: {path}: Permission denied'
  fallback: true
do:
  directive: 'If you ran that file, it needs its execute bit, even for root: `chmod +x {path}`. If it follows `>`, it is your shell that opens the file, so sudo before the command changes nothing: write where you may. Do not open it up to everyone.'
