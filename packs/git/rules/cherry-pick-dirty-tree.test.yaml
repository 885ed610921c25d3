examples:
  fires:
    - command: git cherry-pick topic
      exit: 128
      output: |
        error: Your local changes to the following files would be overwritten by merge:
            a.txt
        Please commit your changes or stash them before you merge.
        Aborting
    - command: git cherry-pick topic
      exit: 128
      output: |
        error: your local changes would be overwritten by cherry-pick.
        hint: commit your changes or stash them to proceed.
        fatal: cherry-pick failed
  silent:
    - command: git cherry-pick nothing
      exit: 128
      output: "fatal: bad revision 'nothing'"
scenario:
  needs: [git]
  from: [repo, topic-branch]
  setup: |
    { echo unsaved; seq 1 20; } > a.txt
  command: git cherry-pick topic
  fix: git stash && git cherry-pick topic && git stash pop
  check: |
    test "$(git log --format=%s | xargs)" = "topic start"
    grep -qx unsaved a.txt
