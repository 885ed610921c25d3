format: 2
id: interactive-rebase-editor
tags: [restates-error]
when:
  trigger: an interactive rebase wants an editor for its list of commits
  command:
    - git rebase -i
    - git rebase --interactive
  output:
    - Terminal is dumb, but EDITOR unset
    - problem with the editor
    - unable to start editor
do:
  directive: Set GIT_SEQUENCE_EDITOR to a command that edits the list, such as `perl -pi -e 's/^pick/fixup/ if $. > 1'` to squash all into the first. With --autosquash, `true` will do.
  instead: GIT_SEQUENCE_EDITOR=true GIT_EDITOR=true {command}
  if:
    command: git rebase --autosquash
    not: {git: in-progress}
