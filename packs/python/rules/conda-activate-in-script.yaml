id: conda-activate-in-script
when:
  trigger: conda activate is used in a shell that conda has not set up
  command: conda activate
  output: Run 'conda init' before 'conda activate'
do:
  directive: "Use `conda run -n NAME COMMAND`, or source etc/profile.d/conda.sh from `conda info --base` in the same call. Do not run `conda init`: it edits the user's startup files, which a non-interactive shell does not read."
unproven: It takes a conda installation, which the tests do not have.
