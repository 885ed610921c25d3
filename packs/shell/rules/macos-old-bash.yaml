# Reported in https://github.com/andyfeller/gh-repo-export/issues/11 and https://github.com/kalkayan/dotfiles/issues/1
format: 2
id: macos-old-bash
tags: [restates-error]
when:
  trigger: a script needs a newer bash than the 3.2 of macOS
  output:
    - 'declare: -A: invalid option'
    - 'mapfile: command not found'
do:
  directive: 'This is bash 3.2, with no associative arrays, mapfile or `${x,,}`, and the script went on without them: do not trust its result. `type -a bash` may show a newer one.'
unproven: Only bash 3.2 prints this, and the scenarios run on a newer one.
