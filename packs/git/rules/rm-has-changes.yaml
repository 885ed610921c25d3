format: 2
id: rm-has-changes
tags: [restates-error]
when:
  trigger: git rm refuses files that have uncommitted changes
  command: git rm
  output:
    - 'local modifications:'
    - 'changes staged in the index:'
    - staged content different from both
do:
  directive: None of the files was removed. Read `git diff HEAD -- FILE` first, since the changes may be the user's; `git stash push -- FILE` keeps a copy and lets the removal through. Use -f only for changes of your own that are not needed.
