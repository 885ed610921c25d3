# Reported in https://github.com/gptme/gptme-agent-template/issues/10 and https://github.com/google/jsonnet/issues/900
id: macos-date-and-stat
when:
  trigger: the date or stat of macOS is given an option of GNU
  output:
    - 'date: illegal option -- d'
    - 'stat: illegal option -- c'
do:
  directive: These are the BSD tools. For date, `-v-1d` shifts, `-r SECONDS` reads a timestamp and `-j -f FORMAT TEXT` parses. For stat, `-f %z` is the size, `-f %m` the time of change and `-f %Lp` the mode. A variable that was to hold the result is empty.
unproven: Only the BSD tools of macOS print this, and the scenarios run on Linux.
