examples:
  fires:
    - command: git merge --no-edit topic
      exit: 128
      output: |
        Committer identity unknown
        *** Please tell me who you are.
        Run
          git config --global user.email "you@example.com"
          git config --global user.name "Your Name"
        to set your account's default identity.
        Omit --global to set the identity only in this repository.
    - command: git tag -a v1 -m First
      exit: 128
      output: |
        Committer identity unknown
        *** Please tell me who you are.
        Run
          git config --global user.email "you@example.com"
          git config --global user.name "Your Name"
        to set your account's default identity.
        Omit --global to set the identity only in this repository.
  silent:
    - command: git merge nothing
      exit: 1
      output: 'merge: nothing - not something we can merge'
scenario:
  - name: a merge
    needs: [git]
    from: repo
    setup: |
      git switch -qc topic
      echo topic >> a.txt
      git commit -qam topic
      git switch -q main
      echo mine > mine.txt
      git add mine.txt
      git commit -qm mine
      unset GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_COMMITTER_NAME GIT_COMMITTER_EMAIL EMAIL
      export GIT_CONFIG_NOSYSTEM=1 GIT_CONFIG_GLOBAL="$PWD/../gitconfig"
      git config user.useConfigOnly true
    command: git merge --no-edit topic
    check: |
      git merge-base --is-ancestor topic HEAD
      ! git config user.email
  - name: a tag
    needs: [git]
    from: repo
    setup: |
      unset GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_COMMITTER_NAME GIT_COMMITTER_EMAIL EMAIL
      git config user.useConfigOnly true
    command: git tag -a v1 -m Release
    check: |
      git describe
      ! git config user.email
  - name: a rebase, which is now under way
    needs: [git]
    from: [repo, topic-branch, local-commit]
    setup: |
      unset GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_COMMITTER_NAME GIT_COMMITTER_EMAIL EMAIL
      git config user.useConfigOnly true
    command: git rebase topic
    expect: no-fix
