id: guard-discard-all
when:
  trigger: every uncommitted change is about to be discarded
  command:
    - git checkout .
    - git checkout -f
    - git checkout --force
    - git switch --discard-changes
do:
  directive: Restore by name only the files that you changed, or use `git stash`. The tree may hold the user's own uncommitted work, which cannot be recovered.
  guard: warn
examples:
  fires:
    - command: git checkout -- .
      exit: 0
    - command: git checkout -f main
      exit: 0
      output: Already on 'main'
  silent:
    - command: git checkout -- a.txt
      exit: 0
    - command: git checkout -b topic
      exit: 0
      output: Switched to a new branch 'topic'
unproven: A guard acts before the command runs, so there is no failure to repair.
