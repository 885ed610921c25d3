id: branch-exists
when:
  trigger: creating a branch fails because it exists already
  command:
    - git checkout -b
    - git switch -c
  output: a branch named '{branch}' already exists
do:
  directive: 'Switch to the branch and look at its log, or pick another name. Do not use -B or -C, or delete it: that drops the commits on it.'
  instead: git switch {branch}
examples:
  fires:
    - command: git checkout -b topic
      exit: 128
      output: "fatal: a branch named 'topic' already exists"
    - command: git switch -c topic
      exit: 128
      output: "fatal: a branch named 'topic' already exists"
  silent:
    - command: git checkout -b a..b
      exit: 128
      output: "fatal: 'a..b' is not a valid branch name"
scenario:
  needs:
    - git
  setup: |
    git init -q -b main work
    cd work
    seq 1 20 > a.txt
    git add a.txt
    git commit -qm start
    git switch -qc topic
    echo topic >> a.txt
    git commit -qam topic
    git switch -q main
  command: git checkout -b topic
  check: |
    test "$(git branch --show-current)" = topic
    grep -qx topic a.txt
