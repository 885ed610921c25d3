examples:
  fires:
    - command: git diff
      exit: 124
      output: |
        WARNING: terminal is not fully functional
        Press RETURN to continue
        Session terminated, killing shell... ...killed.
  silent:
    - command: git --no-pager diff --exit-code
      exit: 1
      output: |
        --- a/a.txt
        +++ b/a.txt
        @@ -18,3 +18,4 @@
         18
         19
         20
        +x
