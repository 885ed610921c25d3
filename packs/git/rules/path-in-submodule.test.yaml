examples:
  fires:
    - command: git add lib/lib.txt
      exit: 128
      output: "fatal: Pathspec 'lib/lib.txt' is in submodule 'lib'"
  silent:
    - command: git add nothing
      exit: 128
      output: "fatal: pathspec 'nothing' did not match any files"
scenario:
  needs: [git]
  setup: |
    export GIT_ALLOW_PROTOCOL=file
    git init -q -b main lib && (cd lib && echo pinned > lib.txt && git add . && git commit -qm pinned)
    git init -q -b main work && cd work
    seq 1 20 > a.txt && git add a.txt && git commit -qm start
    git submodule -q add ../lib lib && git commit -qm "Add lib"
    echo more >> lib/lib.txt
  command: git add lib/lib.txt
  fix: git -C lib commit -qm More lib.txt && git add lib
  check: |
    git diff --cached --name-only | grep -x lib
    git -C lib show HEAD:lib.txt | grep -x more
