examples:
  fires:
    - command: git merge other
      exit: 128
      output: |
        fatal: You have not concluded your merge (MERGE_HEAD exists).
        Please, commit your changes before you merge.
  silent:
    - command: git merge topic
      exit: 1
      output: |
        Auto-merging a.txt
        CONFLICT (content): Merge conflict in a.txt
        Automatic merge failed; fix conflicts and then commit the result.
scenario:
  - name: resolved and staged
    needs: [git]
    from: repo
    setup: |
      git switch -qc topic
      echo topic >> a.txt
      git commit -qam topic
      git switch -q main
      echo main >> a.txt
      git commit -qam main
      git branch other
      git merge topic || true
      { seq 1 20; echo both; } > a.txt
      git add a.txt
    command: git merge other
    check: |
      git show HEAD:a.txt | grep -x both
      git merge-base --is-ancestor topic HEAD
  - name: the resolution ends a line with a space
    needs: [git]
    from: [repo, topic-branch]
    setup: |
      echo main >> a.txt && git commit -qam main
      git branch other
      ! git merge topic
      echo 'both ' > a.txt && git add a.txt
    command: git merge other
    check: |
      git merge-base --is-ancestor topic HEAD
  - name: part of the resolution is not staged
    needs: [git]
    from: [repo, topic-branch]
    setup: |
      echo main >> a.txt && git commit -qam main
      git branch other
      ! git merge topic
      { seq 1 20; echo both; } > a.txt && git add a.txt
      echo more >> a.txt
    command: git merge other
    expect: no-fix
