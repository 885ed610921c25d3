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
  - name: a rebase
    needs: [git]
    from: repo
    setup: |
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
  - name: after staging on the same line
    needs: [git]
    from: [repo, topic-branch]
    setup: |
      echo main >> a.txt && git commit -qam main
      git switch -q topic
      ! git rebase main
      echo both > a.txt
      unset GIT_EDITOR GIT_SEQUENCE_EDITOR VISUAL EDITOR
    command: git add a.txt && git rebase --continue
    check: |
      test "$(git branch --show-current)" = topic
      git merge-base --is-ancestor main topic
      git show topic:a.txt | grep -x both
  - name: a merge
    needs: [git]
    from: [repo, topic-branch]
    setup: |
      echo main >> a.txt && git commit -qam main
      git branch other
      ! git merge topic
      { seq 1 20; echo both; } > a.txt && git add a.txt
      unset GIT_EDITOR GIT_SEQUENCE_EDITOR VISUAL EDITOR
    command: git merge --continue
    check: |
      git merge-base --is-ancestor topic HEAD
  - name: the conflict is still there
    needs: [git]
    from: [repo, topic-branch]
    setup: |
      echo main >> a.txt && git commit -qam main
      git switch -q topic
      ! git rebase main
      unset GIT_EDITOR GIT_SEQUENCE_EDITOR VISUAL EDITOR
    command: git rebase --continue
    expect: silent
