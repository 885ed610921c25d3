examples:
  fires:
    - command: git checkout -- notes.txt
      exit: 1
      output: "error: pathspec 'notes.txt' did not match any file(s) known to git"
    - command: git checkout topic
      exit: 1
      output: "error: pathspec 'topic' did not match any file(s) known to git"
    - command: git checkout topic -- a.txt
      exit: 128
      output: 'fatal: invalid reference: topic'
  silent:
    - command: git checkout -b main
      exit: 128
      output: "fatal: a branch named 'main' already exists"
scenario:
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
  command: git checkout topic
  fix: git fetch origin topic:topic && git checkout topic
  check: |
    test "$(git branch --show-current)" = topic
    grep -qx topic a.txt
