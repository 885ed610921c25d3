examples:
  fires:
    - command: git ls-files | xargs -I{} sh -c 'echo {}; head -1 {}'
      exit: 1
      output: 'xargs: command line cannot be assembled, too long'
  silent:
    - command: git ls-files | xargs wc -l
      exit: 1
      output: 'xargs: unterminated quote'
