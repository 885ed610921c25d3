examples:
  fires:
    - command: git apply ../change.patch
      exit: 128
      output: 'error: corrupt patch at line 8'
    - command: git apply ../change.patch
      exit: 128
      output: 'error: corrupt patch at ../change.patch:8'
  silent:
    - command: git apply nothing.patch
      exit: 128
      output: "error: can't open patch 'nothing.patch': No such file or directory"
scenario:
  - name: wrong counts
    needs: [git]
    from: repo
    setup: |
      printf '%s\n' '--- a/a.txt' '+++ b/a.txt' '@@ -19,5 +19,9 @@' ' 19' ' 20' '+21' '+22' > ../change.patch
    command: git apply ../change.patch
    check: |
      seq 1 22 | cmp - a.txt
  - name: the counts are not the cause
    needs: [git]
    from: repo
    setup: |
      printf -- '--- a/a.txt\n+++ b/a.txt\n@@ -20 +20,2 @@\n 20\n+21' > ../change.patch
    command: git apply --recount ../change.patch
    expect: no-fix
