id: crlf-script
when:
  trigger: a shell script has Windows line endings
  output: "{script}: line {line}: $'\\r': command not found"
do:
  directive: 'Strip the carriage returns from the whole file, and add `*.sh text eol=lf` to .gitattributes so that they stay out. Do not just delete the lines that complain: the others pass a hidden character into names and values.'
  run: perl -pi -e 's/\r$//' {script}
examples:
  fires:
    - command: bash build.sh
      exit: 127
      output: "build.sh: line 2: $'\\r': command not found"
  silent:
    - command: bash build.sh
      exit: 127
      output: 'build.sh: line 1: cmake9: command not found'
scenario:
  needs:
    - bash
    - perl
  setup: |
    printf 'touch built\r\n\r\n' > build.sh
  command: bash build.sh
  check: |
    test -f built
