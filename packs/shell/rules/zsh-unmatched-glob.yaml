id: zsh-unmatched-glob
when:
  trigger: zsh refuses a pattern that matches no file
  output: 'no matches found: '
do:
  directive: The command never ran. Quote every argument with *, ? or [ ] that is meant for the program, as in `--include='*.py'` or `'.[dev]'`. Do not read this as the program having found nothing.
examples:
  fires:
    - command: grep -r total --include=*.py .
      exit: 1
      output: 'zsh:1: no matches found: --include=*.py'
    - command: pip install -e .[dev]
      exit: 1
      output: 'zsh:1: no matches found: .[dev]'
  silent:
    - command: ls *.py
      exit: 2
      output: "ls: cannot access '*.py': No such file or directory"
unproven: 'The cure needs judgement: which argument was meant literally.'
