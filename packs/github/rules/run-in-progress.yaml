format: 3
id: run-in-progress
when:
  trigger: gh is asked for the log of a run that has not ended
  command: gh run view
  output: is still in progress; logs will be available when it is complete
  exit: [0, 1]  # a pipe often hides it
do:
  directive: A job that has ended has its log already, at `gh api repos/OWNER/REPO/actions/jobs/JOB_ID/logs`. For the rest, wait with `gh run watch ID --exit-status` in place of asking again.
unproven: It needs a run on GitHub that has not ended.
