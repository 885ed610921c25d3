examples:
  fires:
    - command: git push
      exit: 1
      output: |2
         ! [remote rejected] ci -> ci (refusing to allow an OAuth App to create or update workflow `.github/workflows/ci.yml` without `workflow` scope)
  silent:
    - command: git push
      exit: 1
      output: |2
         ! [remote rejected] main -> main (protected branch hook declined)
