examples:
  fires:
    - command: patch -p1 < change.patch
      exit: 1
      output: |
        patching file a.txt
        Hunk #1 FAILED at 7.
        1 out of 1 hunk FAILED -- saving rejects to file a.txt.rej
    - command: patch -p1 < change.patch
      exit: 1
      output: |
        patching file a.txt
        Reversed (or previously applied) patch detected!  Assume -R? [n]
        Apply anyway? [n]
        Skipping patch.
        1 out of 1 hunk ignored -- saving rejects to file a.txt.rej
    - command: patch -p1 < change.patch
      exit: 2
      output: |
        patching file a.txt
        patch: **** malformed patch at line 5: 8
  silent:
    - command: patch -p1 -i nothing.patch
      exit: 2
      output: "patch: **** Can't open patch file nothing.patch : No such file or directory"
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [patch, ldd]
  setup: |
    seq 20 > a.txt
    sed "s/^1$/first/; s/^20$/last/" a.txt | diff -u a.txt - > change.patch || true
    sed -i.bak s/^20$/twenty/ a.txt
  command: patch a.txt change.patch
  fix: cat a.txt.rej && sed -i.bak s/^twenty$/last/ a.txt && rm -f a.txt.rej a.txt.orig
  check: |
    grep -x first a.txt
    grep -x last a.txt
