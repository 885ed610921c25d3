examples:
  fires:
    - command: git merge --no-edit origin/topic
      exit: 128
      output: 'fatal: refusing to merge unrelated histories'
  silent:
    - command: git merge topic
      exit: 1
      output: |
        Auto-merging a.txt
        CONFLICT (content): Merge conflict in a.txt
        Automatic merge failed; fix conflicts and then commit the result.
scenario:
  - name: a shallow clone
    needs: [git]
    from: repo-cloned-by-teammate
    setup: |
      git switch -qc topic
      echo topic >> a.txt
      git commit -qam topic
      git switch -q main
      echo mine > mine.txt
      git add mine.txt
      git commit -qm mine
      git push -q origin main topic
      git clone -q --depth 1 --no-single-branch "file://$PWD/../origin.git" ../ci
      cd ../ci
    command: git merge --no-edit origin/topic
    check: |
      grep -qx topic a.txt
      test -f mine.txt
  - name: a full clone
    needs: [git]
    from: repo-with-remote
    setup: |
      git switch -q --orphan other
      echo mine > mine.txt && git add mine.txt && git commit -qm mine
    command: git merge main
    expect: no-fix
  - name: a shallow clone with two remotes
    needs: [git]
    from: [repo-with-remote, topic-branch, local-commit]
    setup: |
      git push -q origin main topic
      git clone -q --depth 1 "file://$PWD/../origin.git" ../ci && cd ../ci
      git remote add upstream "file://$PWD/../origin.git" && git fetch -q --depth 1 upstream topic
    command: git merge upstream/topic
    expect: no-fix
