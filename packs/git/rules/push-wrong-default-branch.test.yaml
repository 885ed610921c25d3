examples:
  fires:
    - command: git push origin master
      exit: 1
      output: |
        error: src refspec master does not match any
        error: failed to push some refs to '../origin.git'
    - command: git push -u origin main
      exit: 1
      output: |
        error: src refspec main does not match any
        error: failed to push some refs to '../origin.git'
  silent:
    - command: git push origin v1.0
      exit: 1
      output: |
        error: src refspec v1.0 does not match any
        error: failed to push some refs to '../origin.git'
    - command: git push fork master
      exit: 1
      output: |
        error: src refspec master does not match any
        error: failed to push some refs to '../origin.git'
scenario:
  - name: master is named, on main
    needs: [git]
    from: [repo-with-remote, local-commit]
    command: git push origin master
    check: |
      git -C ../origin.git cat-file -e main:mine.txt
      ! git -C ../origin.git rev-parse -q --verify master
  - name: the target is another branch
    needs: [git]
    setup: |
      git init -q -b master work && cd work
      seq 1 20 > a.txt && git add a.txt && git commit -qm start
      git init -q --bare -b master ../origin.git && git remote add origin ../origin.git && git push -qu origin master
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
    command: git push origin main:preview
    expect: no-fix
  - name: on a feature branch
    needs: [git]
    from: remote-on-master
    command: git push origin main
    expect: no-fix
  - name: the remote has main
    needs: [git]
    from: repo-with-remote
    setup: |
      git branch -m master
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
    command: git push origin main
    expect: no-fix
  - name: nothing is committed
    needs: [git]
    setup: |
      git init -q --bare origin.git && git init -q -b main work && cd work && git remote add origin ../origin.git
    command: git push -u origin main
    expect: no-fix
