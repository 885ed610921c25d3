format: 2
id: add-ignored-path
when:
  trigger: git add refuses a path that is ignored
  command: git add
  output: The following paths are ignored by one of your .gitignore files
do:
  directive: 'The other paths were staged, and so were tracked files in an ignored folder, but what followed `&&` did not run: go on without this path. `git check-ignore -v PATH` shows the pattern. Do not add it with -f as the hint says: ignored files are often secrets, private notes or build output.'
