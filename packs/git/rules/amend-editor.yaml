format: 2
id: amend-editor
tags: [obvious-fix]
when:
  trigger: git commit --amend wants an editor
  command: git commit --amend
  output:
    - Terminal is dumb, but EDITOR unset
    - problem with the editor
    - unable to start editor
do:
  directive: Add --no-edit to keep the message, or pass all of it with -F. Retyping the subject with -m drops the body.
  instead: git commit --amend --no-edit {args}
  if:
    any:
      - git: staged
      - {command: git commit -a, git: dirty}
    not: {command: [git commit -e, git commit --edit, git commit -c]}
