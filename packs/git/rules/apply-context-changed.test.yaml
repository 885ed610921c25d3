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
  needs: [git]
  from: repo
  setup: |
    echo patched >> a.txt
    git diff > ../change.patch
    { seq 1 17; echo later; seq 19 20; } > a.txt
    git commit -qam later
  command: git apply ../change.patch
  fix: git apply --3way ../change.patch
  check: |
    grep -qx patched a.txt
    grep -qx later a.txt
