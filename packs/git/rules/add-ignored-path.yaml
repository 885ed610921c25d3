format: 2
id: add-ignored-path
when:
  trigger: git add refuses a path that is ignored
  command: git add
  output: The following paths are ignored by one of your .gitignore files
do:
  directive: 'The other paths are staged, and so is any file here that git tracks already, but what followed `&&` did not run: go on from there. Use -f only if the user wants an ignored file committed.'
