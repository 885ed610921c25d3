examples:
  fires:
    - command: zsh -fc 'rm -f *.log *.tmp'
      exit: 1
      output: 'zsh:1: no matches found: *.log'
  silent:
    - command: zsh -fc 'grep -r total --include=*.py .'
      exit: 1
      output: 'zsh:1: no matches found: --include=*.py'
    - command: ls docs/*.md
      exit: 1
      output: |
        zsh:1: no matches found: docs/*.md
scenario:
  needs: [zsh]
  setup: |
    touch a.tmp keep.txt
  command: zsh -fc 'rm -f *.log *.tmp'
  fix: zsh -fc 'find . -name "*.log" -delete -o -name "*.tmp" -delete'
  check: |
    test ! -e a.tmp
    test -f keep.txt
