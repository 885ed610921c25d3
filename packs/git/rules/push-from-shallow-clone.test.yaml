examples:
  fires:
    - command: git push ../mirror.git main
      exit: 1
      output: |
        To ../mirror.git
         ! [remote rejected] main -> main (shallow update not allowed)
        error: failed to push some refs to '../mirror.git'
  silent:
    - command: git push
      exit: 1
      output: " ! [rejected]        main -> main (fetch first)\nerror: failed to push some refs to '../origin.git'\nhint: Updates were rejected because the remote contains work that you do\nhint: not have locally. This is usually caused by another repository pushing\nhint: to the same ref. You may want to first integrate the remote changes\nhint: (e.g., 'git pull ...') before pushing again.\nhint: See the 'Note about fast-forwards' in 'git push --help' for details.\n"
scenario:
  - name: to a new repository
    needs: [git]
    from: repo-cloned-by-teammate
    setup: |
      echo mine > mine.txt
      git add mine.txt
      git commit -qm mine
      git push -q
      git clone -q --depth 1 "file://$PWD/../origin.git" ../ci
      cd ../ci
      git init -q --bare -b main ../mirror.git
    command: git push ../mirror.git main
    check: |
      git -C ../mirror.git log --format=%s main | grep -x start
  - name: to a second remote
    needs: [git]
    from: [repo-with-remote, local-commit]
    setup: |
      git push -q
      git clone -q --depth 1 "file://$PWD/../origin.git" ../ci && cd ../ci
      git init -q --bare ../mirror.git && git remote add mirror ../mirror.git
    command: git push mirror main
    check: |
      git -C ../mirror.git log --format=%s main | grep -x start
  - name: origin now names the new repository
    needs: [git]
    from: [repo-with-remote, local-commit]
    setup: |
      git push -q
      git clone -q --depth 1 "file://$PWD/../origin.git" ../ci && cd ../ci
      git init -q --bare ../new.git && git remote set-url origin ../new.git
    command: git push -u origin main
    expect: no-fix
