id: conda-activate-in-script
tags: [restates-error]
when:
  trigger: conda activate is used in a shell that conda has not set up
  command: conda activate
  output: Run 'conda init' before 'conda activate'
do:
  directive: Use `conda run -n NAME COMMAND`. `conda init` edits the user's startup files, which this shell does not read.
unproven: It takes a conda installation, which the tests do not have.
