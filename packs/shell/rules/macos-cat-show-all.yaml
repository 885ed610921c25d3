# Reported in https://github.com/learnbyexample/Command-line-text-processing/issues/19
id: macos-cat-show-all
tags: [restates-error]
when:
  trigger: the cat of macOS has no -A, -E or -T
  command: cat
  output:
    - 'cat: illegal option -- A'
    - 'cat: illegal option -- E'
do:
  directive: Use `cat -vet`, which shows tabs, line ends and control characters in the same way, on macOS and on Linux.
unproven: Only the BSD tools of macOS print this, and the scenarios run on Linux.
