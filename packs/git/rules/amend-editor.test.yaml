examples:
  fires:
    - command: git commit --amend
      exit: 1
      output: |
        error: Terminal is dumb, but EDITOR unset
        Please supply the message using either -m or -F option.
    - command: git commit --amend
      exit: 1
      output: |
        error: There was a problem with the editor 'false'.
        Please supply the message using either -m or -F option.
    - command: git commit --amend
      exit: 1
      output: |
        error: cannot run subl: No such file or directory
        error: unable to start editor 'subl'
        Please supply the message using either -m or -F option.
  silent:
    - command: git commit
      exit: 1
      output: |
        error: Terminal is dumb, but EDITOR unset
        Please supply the message using either -m or -F option.
scenario:
  - name: staged changes
    needs: [git]
    from: repo
    setup: |
      git commit -q --amend -m start -m "The reason."
      echo more >> a.txt
      git add a.txt
      unset GIT_EDITOR GIT_SEQUENCE_EDITOR VISUAL EDITOR
      export TERM=dumb
    command: git commit --amend
    check: |
      git show HEAD:a.txt | grep -x more
      git log -1 --format=%b | grep reason
  - name: with -a
    needs: [git]
    from: repo
    setup: |
      echo more >> a.txt
      unset GIT_EDITOR GIT_SEQUENCE_EDITOR VISUAL EDITOR
    command: git commit -a --amend
    check: |
      test "$(git log --format=%s | xargs)" = "start"
      git show HEAD:a.txt | grep -x more
  - name: nothing is staged, so it is the message that should change
    needs: [git]
    from: repo
    setup: |
      unset GIT_EDITOR GIT_SEQUENCE_EDITOR VISUAL EDITOR
    command: git commit --amend
    expect: no-fix
