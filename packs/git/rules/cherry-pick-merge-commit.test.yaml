examples:
  fires:
    - command: git cherry-pick main
      exit: 128
      output: |
        error: commit 70150ef06b83cf4515d622204e4447ccfbfe6bbb is a merge but no -m option was given.
        fatal: cherry-pick failed
  silent:
    - command: git cherry-pick nothing
      exit: 128
      output: "fatal: bad revision 'nothing'"
scenario:
  - name: one merge
    needs: [git]
    from: repo
    setup: &setup |
      git branch release
      git switch -qc side
      echo side > side.txt && git add side.txt && git commit -qm side
      git switch -q main && git merge -q --no-ff -m Merge side
      git switch -q release
    command: git cherry-pick main
    check: |
      test -f side.txt
  - name: with -x
    needs: [git]
    from: repo
    setup: *setup
    command: git cherry-pick -x main
    check: |
      test -f side.txt
      git log -1 | grep "cherry picked from"
  - name: a range
    needs: [git]
    from: repo
    setup: *setup
    command: git cherry-pick release..main
    expect: no-fix
