format: 2
id: script-not-found
when:
  trigger: Python cannot open a script while the shell stands below the repository's root
  command: python
  output: can't open file '
  if:
    file: .git
    not: {file: ./.git}
  fallback: true
do:
  directive: An earlier `cd` may have left the shell below the repository's root. `git ls-files -co ':/*NAME'` gives the script's path from here.
