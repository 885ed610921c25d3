id: shell-denied-path
when:
  trigger: the shell may not run a file given by path, or write to a redirection
  output:
    - 'bash: line {line}: {path}: Permission denied'
    - 'bash: {path}: Permission denied'
do:
  directive: 'See `ls -ld` of the path. A program needs its execute bit, even for root, and a folder cannot be run. For `> FILE` it is your shell that opens the file, so sudo before the command changes nothing: write where you may. Do not open it up to everyone.'
examples:
  fires:
    - command: /app/run.sh
      exit: 126
      output: 'bash: line 1: /app/run.sh: Permission denied'
    - command: echo done > data/result.txt
      exit: unknown
      output: 'bash: data/result.txt: Permission denied'
  silent:
    - command: /app/nothing.sh
      exit: 127
      output: 'bash: line 1: /app/nothing.sh: No such file or directory'
unproven: 'The cure needs judgement: a missing execute bit and a closed folder look alike.'
