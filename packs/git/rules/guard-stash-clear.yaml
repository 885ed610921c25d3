id: guard-stash-clear
when:
  trigger: every stash is about to be deleted
  command: git stash clear
do:
  directive: Look at `git stash list` and drop only the entry that you made. Stashes are shared by all worktrees, and older ones are the user's.
  guard: warn
examples:
  fires:
    - command: git stash clear
      exit: 0
  silent:
    - command: git stash list
      exit: 0
      output: 'stash@{0}: WIP on main: b166f5f start'
    - command: git stash pop
      exit: 0
      output: |
        On branch main
        Changes not staged for commit:
          (use "git add <file>..." to update what will be committed)
          (use "git restore <file>..." to discard changes in working directory)
            modified:   a.txt
        no changes added to commit (use "git add" and/or "git commit -a")
        Dropped refs/stash@{0} (794340407781ff8a047e339e2750e595bab7ac95)
unproven: A guard acts before the command runs, so there is no failure to repair.
