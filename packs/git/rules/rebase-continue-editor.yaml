id: rebase-continue-editor
tags:
  - common
when:
  trigger: git rebase --continue wants an editor for the commit message
  command: git rebase --continue
  output:
    - Terminal is dumb, but EDITOR unset
    - problem with the editor
    - unable to start editor
do:
  directive: Set GIT_EDITOR=true to keep the existing message; rebase has no --no-edit. Do not skip or abort, which throws away the conflict you resolved.
  instead: GIT_EDITOR=true git rebase --continue
examples:
  fires:
    - command: git rebase --continue
      exit: 1
      output: |
        error: Terminal is dumb, but EDITOR unset
        Please supply the message using either -m or -F option.
        error: could not commit staged changes.
    - command: git rebase --continue
      exit: 1
      output: |
        error: There was a problem with the editor 'false'.
        Please supply the message using either -m or -F option.
        error: could not commit staged changes.
    - command: git rebase --continue
      exit: 1
      output: |
        error: cannot run subl: No such file or directory
        error: unable to start editor 'subl'
        Please supply the message using either -m or -F option.
        error: could not commit staged changes.
  silent:
    - command: git rebase --continue
      exit: 128
      output: 'fatal: No rebase in progress?'
scenario:
  needs:
    - git
  setup: |
    git init -q -b main work
    cd work
    seq 1 20 > a.txt
    git add a.txt
    git commit -qm start
    git switch -qc topic
    echo topic >> a.txt
    git commit -qam topic
    git switch -q main
    echo main >> a.txt
    git commit -qam main
    git switch -q topic
    git rebase main || true
    { seq 1 20; echo both; } > a.txt
    git add a.txt
    unset GIT_EDITOR GIT_SEQUENCE_EDITOR VISUAL EDITOR
    export TERM=dumb
  command: git rebase --continue
  check: |
    git show topic:a.txt | grep -x both
    test "$(git log -1 --format=%s topic)" = topic
