examples:
  fires:
    - {command: git add a && git commit -m A && git push, given: &new {branch: topic, remotes: [origin], refs: [], git: [needs-upstream]}}
  silent:
    - {command: git push, given: {branch: topic, remotes: [origin], refs: [], git: []}}
    - {command: git push}
    - {command: git switch other && git push, given: *new}
    - {command: git push || git push -u fork HEAD, given: *new}
    - {command: git push --tags, given: *new}
scenario:
  - name: a new branch
    needs: [git]
    from: repo-with-remote
    setup: git switch -qc topic && git commit -q --allow-empty -m More
    command: git push
    check: |
      test "$(git rev-parse --abbrev-ref @{u})" = origin/topic
      test "$(git -C ../origin.git log -1 --format=%s main)" = start
  - name: git sets the upstream by itself
    needs: [git]
    from: repo-with-remote
    setup: git switch -qc topic && git config push.default current
    command: git push
    expect: silent
  - name: the branch has an upstream
    needs: [git]
    from: repo-with-remote
    setup: git switch -qc topic && git push -qu origin topic
    command: git push
    expect: silent
