examples:
  fires:
    - command: zsh -fc 'for path in a; do grep $path; done'
      exit: 127
      output: 'zsh:1: command not found: grep'
    - command: zsh -fc 'for path in a; do head $path; done'
      exit: 127
      output: 'zsh:1: command not found: head'
    - command: zsh -fc 'for path in src/*; do basename $path; done > names'
      exit: 127
      output: 'zsh:1: command not found: basename'
    - command: zsh -fc 'for path in a; do dirname $path; done'
      exit: 127
      output: 'zsh:1: command not found: dirname'
    - command: zsh -fc 'for path in a; do mkdir $path; done'
      exit: 127
      output: 'zsh:1: command not found: mkdir'
    - command: zsh -fc 'for path in a; do wc $path; done'
      exit: 127
      output: 'zsh:1: command not found: wc'
    - command: zsh -fc 'for path in a; do sed $path; done'
      exit: 127
      output: 'zsh:1: command not found: sed'
    - command: zsh -fc 'for path in a; do cat $path; done'
      exit: 127
      output: 'zsh:1: command not found: cat'
  silent:
    - command: zsh -fc 'headers'
      exit: 127
      output: 'zsh:1: command not found: headers'
    - command: zsh -fc 'nothing'
      exit: 127
      output: 'zsh:1: command not found: nothing'
scenario:
  needs: [zsh]
  setup: |
    mkdir -p src "app/(shop)/[id]" && echo total > src/a.py && touch "app/(shop)/[id]/page.tsx"
  command: zsh -fc 'for path in src/*; do basename $path; done > names'
  fix: zsh -fc 'for file in src/*; do basename $file; done > names'
  check: |
    test "$(cat names)" = "a.py"
