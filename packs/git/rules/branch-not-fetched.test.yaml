examples:
  fires:
    - command: git switch topic
      exit: 128
      output: 'fatal: invalid reference: topic'
  silent:
    - command: git switch -c main
      exit: 128
      output: "fatal: a branch named 'main' already exists"
    - command: git checkout -- notes.txt
      exit: 1
      output: "error: pathspec 'notes.txt' did not match any file(s) known to git"
scenario:
  - name: a single-branch clone
    needs: [git]
    from: repo-cloned-by-teammate
    setup: |
      git switch -qc topic
      echo topic >> a.txt
      git commit -qam topic
      git switch -q main
      git push -q origin topic
      git clone -q --single-branch ../origin.git ../ci
      cd ../ci
    command: git switch topic
    check: |
      test "$(git branch --show-current)" = topic
      grep -qx topic a.txt
  - name: a pull follows
    needs: [git]
    from: repo-with-remote
    setup: git push -q origin main:topic && git clone -q --single-branch ../origin.git ../ci && cd ../ci
    command: git switch topic && git pull --rebase
    expect: no-fix
  - name: the default branch is master
    needs: [git]
    setup: |
      git init -q -b master work && cd work
      seq 1 20 > a.txt && git add a.txt && git commit -qm start
      git init -q --bare -b master ../origin.git && git remote add origin ../origin.git && git push -qu origin master
    command: git switch main
    expect: silent
  - name: a full clone, where the name is probably wrong
    needs: [git]
    from: repo-with-remote
    command: git switch topik
    expect: no-fix
  - name: the name is a tag
    needs: [git]
    from: repo-with-remote
    setup: |
      git tag v1.0 && git commit -q --allow-empty -m later && git push -q --tags origin main
      git clone -q --depth 1 "file://$PWD/../origin.git" ../ci && cd ../ci
    command: git switch v1.0
    expect: no-fix
