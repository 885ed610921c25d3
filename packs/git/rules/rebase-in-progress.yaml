format: 2
id: rebase-in-progress
tags: [restates-error]
when:
  trigger: a rebase cannot start because an earlier one is unfinished
  command:
    - git rebase
    - git pull
  output: there is already a rebase-merge directory
do:
  directive: If the earlier rebase is yours, finish it with `GIT_EDITOR=true git rebase --continue`; if not, ask. Deleting the folder, as the message offers, drops the commits not yet replayed.
