id: apply-context-changed
when:
  trigger: git apply fails because the file has changed since the patch was made
  command: git apply
  output: patch does not apply
do:
  directive: Try --3way, which merges a patch that git made; `git apply --reverse --check` tells whether it is in already. Do not restore the old file to make it fit, which undoes the later changes.
  instead: git apply --3way {args}
examples:
  fires:
    - command: git apply ../change.patch
      exit: 1
      output: |
        error: patch failed: a.txt:18
        error: a.txt: patch does not apply
  silent:
    - command: git apply nothing.patch
      exit: 128
      output: "error: can't open patch 'nothing.patch': No such file or directory"
scenario:
  needs:
    - git
  setup: |
    git init -q -b main work
    cd work
    seq 1 20 > a.txt
    git add a.txt
    git commit -qm start
    echo patched >> a.txt
    git diff > ../change.patch
    { seq 1 17; echo later; seq 19 20; } > a.txt
    git commit -qam later
  command: git apply ../change.patch
  check: |
    grep -qx patched a.txt
    grep -qx later a.txt
