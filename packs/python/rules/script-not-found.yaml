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
  directive: The shell stands below the repository's root, perhaps where an earlier `cd` left it. `git ls-files -co ':/*NAME'` gives the script's path from here. Do not write a stand-in for a script that the project should have.
