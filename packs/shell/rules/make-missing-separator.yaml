format: 2
id: make-missing-separator
when:
  trigger: a recipe in a Makefile is indented with spaces
  command: make
  output: '{file}:{line}: *** missing separator'
do:
  directive: Start every line of a recipe with a real tab; `grep -n "^ " {file}` finds those with spaces. If line {line} is no recipe, look there for a conflict marker or a missing space after ifeq. Do not replace every run of spaces in the file, which also changes the commands and the variables.
  run: perl -pi -e 's/^ +/\t/ if $recipe; $recipe = /^[^\s#=][^=]*:(?!:?=)/ || $recipe && /^(\t|#|$)/' {file}
  if:
    program: perl
    file: ./{file}
    not:
      - {command: [make -C, make --directory]}
      - {file: './{file}', contains: [<<<<<<<, ifeq, ifneq, ifdef, ifndef, endef]}
