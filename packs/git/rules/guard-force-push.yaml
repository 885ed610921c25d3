id: guard-force-push
when:
  trigger: a forced push is about to overwrite the remote branch
  command:
    - git push --force
    - git push -f
do:
  directive: Force only a branch that is yours and that you were asked to rewrite, and then use --force-with-lease with --force-if-includes, which refuse to overwrite commits that you have not seen.
  guard: warn
examples:
  fires:
    - command: git push --force
      exit: 0
      output: |
        To ../origin.git
         + 1b920f4...e897e78 main -> main (forced update)
    - command: git push -f origin main
      exit: 0
      output: |
        To ../origin.git
         + 02c96bf...d3aa6d2 main -> main (forced update)
  silent:
    - command: git push --force-with-lease
      exit: 1
      output: |
        To ../origin.git
         ! [rejected]        main -> main (stale info)
        error: failed to push some refs to '../origin.git'
    - command: git push
      exit: 1
      output: " ! [rejected]        main -> main (fetch first)\nerror: failed to push some refs to '../origin.git'\nhint: Updates were rejected because the remote contains work that you do\nhint: not have locally. This is usually caused by another repository pushing\nhint: to the same ref. You may want to first integrate the remote changes\nhint: (e.g., 'git pull ...') before pushing again.\nhint: See the 'Note about fast-forwards' in 'git push --help' for details.\n"
unproven: A guard acts before the command runs, so there is no failure to repair.
