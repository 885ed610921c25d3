format: 2
id: make-missing-separator
tags: [restates-error]
when:
  trigger: a recipe in a Makefile is indented with spaces
  command: make
  output: '{file}:{line}: *** missing separator'
do:
  directive: A recipe's lines start with a real tab; `grep -n "^ " {file}` finds those with spaces. If line {line} is no recipe, look for a conflict marker there.
  run: perl -pi -e 's/^ +/\t/ if $recipe; $recipe = /^[^\s#=][^=]*:(?!:?=)/ || $recipe && /^(\t|#|$)/' {file}
  if:
    program: perl
    file: ./{file}
    not:
      - {command: [make -C, make --directory]}
      - {file: './{file}', contains: [<<<<<<<, ifeq, ifneq, ifdef, ifndef, endef]}
