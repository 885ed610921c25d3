format: 2
id: rebase-in-progress
when:
  trigger: a rebase cannot start because an earlier one is unfinished
  command:
    - git rebase
    - git pull
  output: there is already a rebase-merge directory
do:
  directive: 'See `git status`. If the earlier rebase is yours, resolve what is left and finish it with `GIT_EDITOR=true git rebase --continue`; if not, ask. Do not delete the rebase-merge folder as the message offers: HEAD stays detached, and the commits not yet replayed are left out.'
