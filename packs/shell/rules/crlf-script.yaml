format: 2
id: crlf-script
tags: [obvious-fix]
when:
  trigger: a shell script has Windows line endings
  output:
    - "{script}: line {line}: $'\\r': command not found"
    - "{script}: line {line}: $'{word}\\r': command not found"
    - "{script}: line {line}: cd: $'{word}\\r': No such file or directory"
    - '{script}: line {line}: set: - : invalid option'
    - '{script}: line {line}: set: pipefail : invalid option name'
    - "{script}: line {line}: syntax error near unexpected token `$'{word}\\r'"
do:
  directive: Strip the carriage returns from the whole file, and add `*.sh text eol=lf` to .gitattributes. Lines that do not complain have them too.
  run: perl -pi -e 's/\r$//' {script}
  if:
    program: perl
    file: ./{script}
