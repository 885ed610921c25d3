id: push-declined-by-server
when:
  trigger: the server's hook declines a push
  command: git push
  output: hook declined)
do:
  directive: Read the lines that start with `remote:`. If the branch is protected, push to a new branch and open a pull request; if a file is refused, take it out of the commits that hold it. Pulling or forcing changes nothing.
  because: The refusal is a policy of the server, and has nothing to do with being behind.
examples:
  fires:
    - command: git push
      exit: 1
      output: |
        remote: main is protected
        To ../origin.git
         ! [remote rejected] main -> main (pre-receive hook declined)
        error: failed to push some refs to '../origin.git'
  silent:
    - command: git push
      exit: 1
      output: " ! [rejected]        main -> main (fetch first)\nerror: failed to push some refs to '../origin.git'\nhint: Updates were rejected because the remote contains work that you do\nhint: not have locally. This is usually caused by another repository pushing\nhint: to the same ref. You may want to first integrate the remote changes\nhint: (e.g., 'git pull ...') before pushing again.\nhint: See the 'Note about fast-forwards' in 'git push --help' for details.\n"
unproven: The cure depends on the server's policy.
