examples:
  fires:
    - command: git push
      exit: 1
      output: |
        remote: other way.
        remote:
        remote: To squelch this message and still keep the default behaviour, set
        remote: 'receive.denyCurrentBranch' configuration variable to 'refuse'.
        To /app/work/.
         ! [remote rejected] main -> main (branch is currently checked out)
        error: failed to push some refs to '/app/work/.'
  silent:
    - command: git push
      exit: 1
      output: " ! [rejected]        main -> main (fetch first)\nerror: failed to push some refs to '../origin.git'\nhint: Updates were rejected because the remote contains work that you do\nhint: not have locally. This is usually caused by another repository pushing\nhint: to the same ref. You may want to first integrate the remote changes\nhint: (e.g., 'git pull ...') before pushing again.\nhint: See the 'Note about fast-forwards' in 'git push --help' for details.\n"
scenario:
  needs: [git]
  from: repo
  setup: |
    git clone -q . ../copy
    cd ../copy
    echo mine > mine.txt
    git add mine.txt
    git commit -qm mine
  command: git push
  fix: git -C ../work pull --ff-only ../copy main
  check: |
    test -f ../work/mine.txt
    test -z "$(git -C ../work status --porcelain)"
