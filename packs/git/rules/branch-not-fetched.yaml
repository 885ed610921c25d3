id: branch-not-fetched
when:
  trigger: switching to a branch fails because this clone has not fetched it
  command: git switch
  output: 'invalid reference: {branch}'
do:
  directive: 'Fetch the branch by name: a shallow or single-branch clone gets no others from a plain fetch. Do not create it with -c, which starts an empty namesake.'
  run: git fetch origin {branch}:{branch}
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
  needs:
    - git
  setup: |
    git init -q --bare -b main origin.git
    git init -q -b main work
    cd work
    seq 1 20 > a.txt
    git add a.txt
    git commit -qm start
    git remote add origin ../origin.git
    git push -qu origin main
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
