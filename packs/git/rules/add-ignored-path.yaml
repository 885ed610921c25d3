format: 2
id: add-ignored-path
when:
  trigger: git add refuses a path that is ignored
  command: git add
  output: The following paths are ignored by one of your .gitignore files
do:
  directive: 'The other paths were staged, but what followed `&&` did not run: go on without this one. Do not add it with -f as the hint says, since ignored files are often secrets or private notes.'
