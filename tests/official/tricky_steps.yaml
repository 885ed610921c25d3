# Recorded steps that a rule could easily get wrong. `first` is the rule that must lead, `fix` the only fix that any
# rule may offer, and `never` a rule that must stay silent.
steps:
  - command: git push
    exit: 128
    output: |
      fatal: The current branch topic has no upstream branch.
      To push the current branch and set the remote as upstream, use
          git push --set-upstream origin topic
      To have this happen automatically for branches without a tracking
      upstream, see 'push.autoSetupRemote' in 'git help config'.
    first: git/push-no-upstream
    fix: git push --set-upstream origin topic
  - command: git push 2>&1 | head -1
    exit: 0
    output: 'fatal: The current branch topic has no upstream branch.'
    first: git/push-no-upstream
    fix: git push --set-upstream origin topic 2>&1 | head -1
  - command: git push
    exit: 128
    output: |
      fatal: The current branch topic has no upstream branch.
      To push the current branch and set the remote as upstream, use
          git push --set-upstream upstream topic
      To have this happen automatically for branches without a tracking
      upstream, see 'push.autoSetupRemote' in 'git help config'.
    first: git/push-no-upstream
  - command: git push
    exit: 128
    output: |
      fatal: The upstream branch of your current branch does not match
      the name of your current branch.  To push to the upstream branch
      on the remote, use
          git push upstream HEAD:main
      To push to the branch of the same name on the remote, use
          git push upstream HEAD
      To choose either option permanently, see push.default in 'git help config'.
      To avoid automatically configuring an upstream branch when its name
      won't match the local branch, see option 'simple' of branch.autoSetupMerge
      in 'git help config'.
    first: git/push-upstream-name-differs
    fix: git push --set-upstream upstream HEAD
  - command: git push fork master
    exit: 1
    output: |
      error: src refspec master does not match any
      error: failed to push some refs to '../origin.git'
  - command: git checkout -- notes.txt
    exit: 1
    output: "error: pathspec 'notes.txt' did not match any file(s) known to git"
    first: git/checkout-unknown-name
  - command: ../v2/bin/python -m pip --version
    exit: 1
    output: '/app/work/../v2/bin/python: No module named pip'
    first: python/pip-module-missing
  - command: cd sub && source .venv/bin/activate
    exit: 1
    output: 'bash: line 1: .venv/bin/activate: No such file or directory'
    first: python/venv-not-there
  - command: python3 -m pkg/a.py
    exit: 1
    output: "/usr/bin/python3: Error while finding module specification for 'pkg/a.py' (ModuleNotFoundError: No module named 'pkg/a'). Try using 'pkg/a' instead of 'pkg/a.py' as the module name."
    first: python/module-given-as-path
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
    fix: perl -pi -e 's/\r$//' c.sh
  - command: bash c.sh
    exit: 2
    output: "c.sh: line 1: set: -\r: invalid option\nset: usage: set [-abefhkmnptuvxBCEHPT] [-o option-name] [--] [-] [arg ...]\nc.sh: line 5: syntax error: unexpected end of file\n"
    first: shell/crlf-script
    fix: perl -pi -e 's/\r$//' c.sh
  - command: ./nox.sh
    exit: 126
    output: 'bash: line 1: ./nox.sh: Permission denied'
    first: shell/script-not-executable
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
    fix: tar xf a.tgz
  - command: sed -i '' -e 's/a/b/' a
    exit: 2
    output: "sed: can't read : No such file or directory"
    first: shell/bsd-sed-edit-made
  - command: mv a newdir/
    exit: 1
    output: "mv: cannot move 'a' to 'newdir/': Not a directory"
    first: shell/target-folder-missing
    fix: target=newdir/ && mkdir -p "${target%/*}"
  - command: cp a b nd/
    exit: 1
    output: "cp: target 'nd/': No such file or directory"
    first: shell/several-files-need-folder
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
    fix: sort -n -t "$(printf '\t')" -k 2 a
