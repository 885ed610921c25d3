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
  directive: If you ran that file, it needs `chmod +x {path}`, even for root. After `>`, your shell opens the file, so sudo before the command changes nothing.
