format: 2
id: add-ignored-path
tags: [restates-error]
when:
  trigger: git add refuses a path that is ignored
  command: git add
  output: The following paths are ignored by one of your .gitignore files
do:
  directive: Git staged all that it could, also files in an ignored folder that it tracks already. `git status --short` shows them. Use -f only if the user wants an ignored file committed.
