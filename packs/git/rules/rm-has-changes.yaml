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
  directive: 'None of the files was removed. The changes may be the user''s: `git stash push -- FILE` keeps them and lets the removal through.'
