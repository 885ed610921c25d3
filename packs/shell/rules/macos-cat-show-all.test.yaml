examples:
  fires:
    - command: cat -E notes.txt
      exit: 1
      output: |
        cat: illegal option -- E
        usage: cat [-benstuv] [file ...]
    - command: head -3 notes.txt | cat -A
      exit: 1
      output: |
        cat: illegal option -- A
        usage: cat [-benstuv] [file ...]
  silent:
    - command: cat -A nothing.txt
      exit: 1
      output: 'cat: nothing.txt: No such file or directory'
