steps:
  - command: rg -F 'bar(' f
    exit: 127
    output: 'bash: line 1: rg: command not found'
    first: shell/ripgrep-not-found
  - command: sudo mkdir qq && sudo touch qq/z
    exit: 127
    output: 'bash: line 1: sudo: command not found'
    first: shell/sudo-not-found
  - command: ./s.sh
    exit: 127
    output: './s.sh: 2: source: not found'
    first: shell/bash-syntax-under-sh-shebang
  - command: ./p.py
    exit: 2
    output: |
      ./p.py: line 1: import: command not found
      ./p.py: line 2: syntax error near unexpected token `os.name'
      ./p.py: line 2: `print(os.name)'
    first: shell/python-read-by-shell
    never: shell/unbalanced-quotes
  - command: bash c.sh
    exit: 127
    output: |
      c.sh: line 1: cd: $'src\r': No such file or directory
      c.sh: line 2: $'ls\r': command not found
    first: shell/crlf-script
    given: {programs: perl, files: c.sh}
    fix: perl -pi -e 's/\r$//' c.sh
  - command: bash c.sh
    exit: 2
    output: "c.sh: line 1: set: -\r: invalid option\nset: usage: set [-abefhkmnptuvxBCEHPT] [-o option-name] [--] [-] [arg ...]\nc.sh: line 5: syntax error: unexpected end of file\n"
    first: shell/crlf-script
    given: {programs: perl, files: c.sh}
    fix: perl -pi -e 's/\r$//' c.sh
  - command: ./nox.sh
    exit: 126
    output: 'bash: line 1: ./nox.sh: Permission denied'
    first: shell/script-not-executable
    given: {files: {nox.sh: '#!/bin/sh'}}
    fix: chmod +x ./nox.sh
  - command: tools/b.sh
    exit: 126
    output: 'bash: line 1: tools/b.sh: Permission denied'
    first: shell/shell-denied-path
  - command: tar zxvf a.tgz
    exit: 2
    output: |
      gzip: stdin: not in gzip format
      tar: Child returned status 1
      tar: Error is not recoverable: exiting now
    first: shell/archive-not-gzip-no-dash
  - command: sed -i '' -e 's/a/b/' a
    exit: 2
    output: "sed: can't read : No such file or directory"
    first: shell/bsd-sed-edit-made
  - command: mv a newdir/
    exit: 1
    output: "mv: cannot move 'a' to 'newdir/': Not a directory"
    first: shell/target-folder-missing
    given: {files: [a, b]}
    fix: target=newdir/ && mkdir -p "${target%/*}"
  - command: cp a b nd/
    exit: 1
    output: "cp: target 'nd/': No such file or directory"
    first: shell/several-files-need-folder
    given: {files: [a, b]}
    fix: mkdir -p nd/
  - command: cut -f1 -d '\t' a
    exit: 1
    output: |
      cut: the delimiter must be a single character
      Try 'cut --help' for more information.
    first: shell/cut-tab-delimiter
    fix: cut -f1 a
  - command: cut -d '\t' -f 1 a
    exit: 1
    output: |
      cut: the delimiter must be a single character
      Try 'cut --help' for more information.
    first: shell/cut-tab-delimiter
    fix: cut -f 1 a
  - command: sort -n -t '\t' -k 2 a
    exit: 2
    output: 'sort: multi-character tab ‘\\t’'
    first: shell/sort-tab-delimiter
    fix: sort -t "$(printf '\t')" -n -k 2 a
