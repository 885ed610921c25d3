format: 3
id: macos-sed-block
when:
  trigger: the sed of macOS takes a closing brace for part of the command before it
  command: sed
  output: ["bad flag in substitute command: '}'", extra characters at the end of p command]
  if:
    args: {regex: '[^; ] ?\}( |;|$)'}
    all: [args: {regex: '(^|[ /\d$!])\{'}]
do:
  directive: The sed of macOS needs a `;` before each closing brace, as in `/x/{{s/a/b/;p;}`. GNU sed takes that form too.
unproven: Only the BSD tools of macOS print this, and the scenarios run on Linux.
