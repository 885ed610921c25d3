id: apply-corrupt-patch
when:
  trigger: git apply rejects a patch whose hunk headers have wrong line counts
  command: git apply
  output: corrupt patch at
do:
  directive: 'Add --recount, which works the counts out from the hunks. If that fails too, edit the file directly. Do not go on guessing the numbers: counts that are too low drop the end of the hunk without a word.'
  instead: git apply --recount {args}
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
  needs:
    - git
  setup: |
    git init -q -b main work
    cd work
    seq 1 20 > a.txt
    git add a.txt
    git commit -qm start
    printf '%s\n' '--- a/a.txt' '+++ b/a.txt' '@@ -19,5 +19,9 @@' ' 19' ' 20' '+21' '+22' > ../change.patch
  command: git apply ../change.patch
  check: |
    seq 1 22 | cmp - a.txt
