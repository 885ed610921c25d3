format: 2
id: rebase-continue-editor
tags: [common, obvious-fix]
when:
  trigger: continuing a rebase or a merge wants an editor for the message
  command:
    - git rebase --continue
    - git merge --continue
  output:
    - Terminal is dumb, but EDITOR unset
    - problem with the editor
    - unable to start editor
do:
  directive: Set GIT_EDITOR=true to keep the existing message; --continue takes no --no-edit. Do not skip or abort, which throws away the conflict you resolved.
  instead: GIT_EDITOR=true {command}
