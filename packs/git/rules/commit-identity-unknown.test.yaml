examples:
  fires:
    - command: git commit -am "Add more"
      exit: 128
      output: |
        Author identity unknown
        *** Please tell me who you are.
        Run
          git config --global user.email "you@example.com"
          git config --global user.name "Your Name"
        to set your account's default identity.
        Omit --global to set the identity only in this repository.
    - command: git add -A && git commit -m "Add more" 2>&1 | tail -2
      exit: 0
      output: "fatal: unable to auto-detect email address (got 'cloudsdk@box.(none)')"
  silent:
    - command: git commit -m Nothing
      exit: 1
      output: |
        On branch main
        nothing to commit, working tree clean
scenario:
  - name: no identity
    needs: [git]
    from: repo
    setup: |
      unset GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_COMMITTER_NAME GIT_COMMITTER_EMAIL EMAIL
      export GIT_CONFIG_NOSYSTEM=1 GIT_CONFIG_GLOBAL="$PWD/../gitconfig"
      git config user.useConfigOnly true
      echo more >> a.txt
    command: git commit -am "Add more"
    check: |
      test "$(git log -1 --format=%s)" = "Add more"
      ! git config user.email
  - name: after staging on the same line
    needs: [git]
    from: repo
    setup: |
      unset GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_COMMITTER_NAME GIT_COMMITTER_EMAIL EMAIL
      git config user.useConfigOnly true
      echo new > new.txt
    command: git add new.txt && git commit -m "Add new"
    check: |
      git cat-file -e HEAD:new.txt
      ! git config user.email
  - name: the next command needs an identity too
    needs: [git]
    from: repo
    setup: |
      unset GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_COMMITTER_NAME GIT_COMMITTER_EMAIL EMAIL
      git config user.useConfigOnly true
      echo unsaved >> a.txt
    command: git commit -am More && git tag -a v1 -m Release
    expect: no-fix
