examples:
  fires:
    - command: zsh -fc 'rm -f *.log *.tmp'
      exit: 1
      output: 'zsh:1: no matches found: *.log'
    - command: ls CHANGELOG* changelog* 2>/dev/null || echo none
      exit: 0
      output: |
        (eval):1: no matches found: changelog*
        none
  silent:
    - command: ls $OUT/*.png
      exit: 1
      output: '(eval):1: no matches found: /tmp/out/*.png'
    - command: grep -n total src/*.py
      exit: 1
      output: '(eval):1: no matches found: src/*.py'
    - command: ls src/ docs/; for each in *.log; do gzip "$each"; done
      exit: 1
      output: '(eval):1: no matches found: *.log'
scenario:
  needs: [zsh]
  setup: touch a.tmp keep.txt
  command: zsh -fc 'rm -f *.log *.tmp'
  fix: zsh -fc 'setopt nonomatch; rm -f *.log *.tmp'
  check: |
    test ! -e a.tmp
    test -f keep.txt
