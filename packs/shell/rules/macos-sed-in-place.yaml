# Reported in https://github.com/BurntSushi/ripgrep/issues/3367 and https://github.com/asciinema/asciinema/issues/36
# The wording depends on the file name's first letter: https://github.com/guarinogabriel/Mac-CLI/issues/48,
# https://github.com/felixonmars/dnsmasq-china-list/issues/258 and https://github.com/SWI-Prolog/swish/issues/121
id: macos-sed-in-place
tags: [restates-error]
when:
  trigger: the sed of macOS takes the script after -i for a backup suffix
  command: sed -i
  output:
    - '": invalid command code'
    - expects \ followed by text
    - '": undefined label'
    - '": extra characters at the end of'
    - '": unterminated substitute'
do:
  directive: The file is unchanged. On macOS write `sed -i '' SCRIPT FILE`; if you did, the script has GNU forms. `perl -pi -e` works alike everywhere.
unproven: Only the BSD tools of macOS print this, and the scenarios run on Linux.
