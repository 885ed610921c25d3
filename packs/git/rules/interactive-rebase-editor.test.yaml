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
  - name: with --autosquash
    needs: [git]
    from: repo
    setup: |
      echo mine > mine.txt
      git add mine.txt
      git commit -qm mine
      echo mended >> mine.txt
      git commit -qa --fixup HEAD
      unset GIT_EDITOR GIT_SEQUENCE_EDITOR VISUAL EDITOR
      export TERM=dumb
    command: git rebase -i --autosquash HEAD~2
    check: |
      test "$(git log --format=%s | xargs)" = "mine start"
      grep -qx mended mine.txt
  - name: only the agent knows what should change
    needs: [git]
    from: [repo, local-commit]
    setup: |
      echo more > more.txt && git add more.txt && git commit -qm more
      unset GIT_EDITOR GIT_SEQUENCE_EDITOR VISUAL EDITOR
    command: git rebase -i HEAD~2
    expect: no-fix
  - name: a message is to be reworded
    needs: [git]
    from: [repo, local-commit]
    setup: |
      unset GIT_EDITOR GIT_SEQUENCE_EDITOR VISUAL EDITOR
    command: GIT_SEQUENCE_EDITOR='sed -i.bak s/^pick/reword/' git rebase -i --autosquash HEAD~1
    expect: no-fix
