id: make-missing-separator
when:
  trigger: a recipe in a Makefile is indented with spaces
  command: make
  output: '{file}:{line}: *** missing separator'
do:
  directive: Start that recipe line with a real tab, and look for others with `grep -n "^ " {file}`. Do not replace every run of spaces in the file, which also changes the commands and the variables.
  run: perl -pi -e 's/^ +/\t/ if $. == {line}' {file}
examples:
  fires:
    - command: make
      exit: 2
      output: 'Makefile:2: *** missing separator.  Stop.'
  silent:
    - command: make
      exit: 2
      output: 'make: *** No targets specified and no makefile found.  Stop.'
scenario:
  needs:
    - make
    - perl
  setup: |
    printf 'all:\n    echo "a    b" > out\n' > Makefile
  command: make
  check: |
    grep -x "a    b" out
