format: 2
id: guard-discard-work
when:
  trigger: work that exists nowhere else is about to be deleted or overwritten
  risk: discards-work
  unless:
    command:
      - git reset
      - git clean
      - git checkout
      - git restore
      - git switch
      - git stash
      - git branch
      - git worktree
do:
  directive: "Keep a copy first: commit it, set it aside with `git stash push --include-untracked -- PATH`, or make a branch before history is rewritten. What you did not write yourself may be the user's only copy."
  guard: ask
unproven: A guard acts before the command runs, so there is no failure to repair.
