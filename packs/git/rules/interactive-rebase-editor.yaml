format: 2
id: interactive-rebase-editor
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
  directive: Set GIT_SEQUENCE_EDITOR to a command that makes your change to the list, such as `perl -pi -e 's/^pick/fixup/ if $. > 1'` to squash all into the first. Setting it to `true` changes nothing, unless --autosquash finds commits made with `git commit --fixup`. Do not open vi, which waits for keys for ever.
  instead: GIT_SEQUENCE_EDITOR=true GIT_EDITOR=true {command}
  if:
    command: git rebase --autosquash
    not: {git: in-progress}
