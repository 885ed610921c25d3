# Reported in https://github.com/argoproj/argo-cd/pull/25901
id: macos-grep-perl
tags: [restates-error]
when:
  trigger: the grep of macOS has no -P
  command: grep
  output: 'grep: invalid option -- P'
do:
  directive: "Nothing was searched. Use -E, with [0-9] for \\d; for \\K or a look-around, `perl -nle 'print $& while /PATTERN/g'`. Do not only swap the letter: such a pattern then finds nothing, with no error."
unproven: Only the BSD tools of macOS print this, and the scenarios run on Linux.
