id: base-branch-not-fetched
when:
  trigger: a comparison with a remote branch fails because this clone lacks it
  command:
    - git diff
    - git log
    - git rev-list
    - git rev-parse
    - git merge-base
  output:
    - ambiguous argument 'origin/{branch}...
    - ambiguous argument 'origin/{branch}..
    - ambiguous argument 'origin/{branch}'
    - Not a valid object name origin/{branch}
do:
  directive: Fetch that branch into its remote-tracking name; `git ls-remote --symref origin HEAD` tells the default branch's real name. Do not compare with HEAD~1 in its place, which shows only the last commit.
  run: git fetch origin {branch}:refs/remotes/origin/{branch}
examples:
  fires:
    - command: git diff --name-only origin/main...HEAD > ../changed
      exit: 128
      output: |
        fatal: ambiguous argument 'origin/main...HEAD': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
    - command: git log origin/main..HEAD
      exit: 128
      output: |
        fatal: ambiguous argument 'origin/main..HEAD': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
    - command: git log origin/main
      exit: 128
      output: |
        fatal: ambiguous argument 'origin/main': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
    - command: git merge-base origin/main HEAD
      exit: 128
      output: 'fatal: Not a valid object name origin/main'
  silent:
    - command: git diff nothing
      exit: 128
      output: |
        fatal: ambiguous argument 'nothing': unknown revision or path not in the working tree.
        Use '--' to separate paths from revisions, like this:
        'git <command> [<revision>...] -- [<file>...]'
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
    git switch -qc feature
    echo mine > mine.txt
    git add mine.txt
    git commit -qm mine
    echo more >> a.txt
    git commit -qam more
    git push -q origin feature
    git clone -q --single-branch -b feature ../origin.git ../ci
    cd ../ci
  command: git diff --name-only origin/main...HEAD > ../changed
  check: |
    test "$(xargs < ../changed)" = "a.txt mine.txt"
