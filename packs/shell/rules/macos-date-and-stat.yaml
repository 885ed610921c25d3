# Reported in https://github.com/gptme/gptme-agent-template/issues/10 and https://github.com/google/jsonnet/issues/900
id: macos-date-and-stat
tags: [restates-error]
when:
  trigger: the date or stat of macOS is given an option of GNU
  output:
    - 'date: illegal option -- d'
    - 'stat: illegal option -- c'
do:
  directive: 'These are the BSD tools. date: `-v-1d` shifts, `-r SECONDS` reads a timestamp, `-j -f FORMAT TEXT` parses. stat: `-f %z` is the size, `%m` the time, `%Lp` the mode.'
unproven: Only the BSD tools of macOS print this, and the scenarios run on Linux.
