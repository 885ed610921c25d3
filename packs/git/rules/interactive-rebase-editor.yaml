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
  directive: Record each change with `git commit --fixup COMMIT` and let --autosquash write the list, with GIT_SEQUENCE_EDITOR=true. For other edits, set that variable to a sed command. Do not open vi, which waits for keys for ever.
  instead: GIT_SEQUENCE_EDITOR=true git rebase --interactive --autosquash {args}
examples:
  fires:
    - command: git rebase -i HEAD~2
      exit: 1
      output: 'error: Terminal is dumb, but EDITOR unset'
    - command: git rebase -i HEAD~2
      exit: 1
      output: "error: There was a problem with the editor 'false'."
    - command: git rebase -i HEAD~2
      exit: 1
      output: |
        error: cannot run subl: No such file or directory
        error: unable to start editor 'subl'
  silent:
    - command: git rebase -i HEAD~9
      exit: 128
      output: "fatal: invalid upstream 'HEAD~9'"
scenario:
  needs:
    - git
  setup: |
    git init -q -b main work
    cd work
    seq 1 20 > a.txt
    git add a.txt
    git commit -qm start
    echo mine > mine.txt
    git add mine.txt
    git commit -qm mine
    echo mended >> mine.txt
    git commit -qa --fixup HEAD
    unset GIT_EDITOR GIT_SEQUENCE_EDITOR VISUAL EDITOR
    export TERM=dumb
  command: git rebase -i HEAD~2
  check: |
    test "$(git log --format=%s | xargs)" = "mine start"
    grep -qx mended mine.txt
