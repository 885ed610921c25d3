examples:
  fires:
    - command: git pull
      exit: 1
      output: |
        From ../origin
           c70214b..c9228ab  main       -> origin/main
        error: The following untracked working tree files would be overwritten by merge:
            theirs.txt
        Please move or remove them before you merge.
        Aborting
        Updating c70214b..c9228ab
    - command: git checkout origin/main
      exit: 1
      output: |
        error: The following untracked working tree files would be overwritten by checkout:
            theirs.txt
        Please move or remove them before you switch branches.
        Aborting
  silent:
    - command: git pull
      exit: 1
      output: |
        From ../origin
           c70214b..907fc22  main       -> origin/main
        error: Your local changes to the following files would be overwritten by merge:
            a.txt
        Please commit your changes or stash them before you merge.
        Aborting
        Updating c70214b..907fc22
scenario:
  - name: one file collides
    needs: [git]
    from: [repo-with-remote, teammate-pushed]
    setup: |
      echo unsaved > theirs.txt && echo notes > notes.txt
      { echo unsaved; seq 1 20; } > a.txt
    command: git pull
    check: |
      grep -qx theirs theirs.txt
      grep -qx unsaved theirs.txt?* || git show 'stash^3:theirs.txt' | grep -x unsaved
      grep -qx unsaved a.txt
      test -f notes.txt
  - name: two files collide
    needs: [git]
    from: [repo, feature-branch]
    setup: |
      echo more > more.txt && git add more.txt && git commit -qm more
      git switch -q main && touch mine.txt more.txt
    command: git switch feature
    expect: no-fix
  - name: from a folder below
    needs: [git]
    from: [repo-with-remote, teammate-pushed]
    setup: |
      echo unsaved > theirs.txt && echo notes > notes.txt
      mkdir src && cd src && touch theirs.txt
    command: git pull
    expect: no-fix
