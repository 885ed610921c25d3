format: 3
id: goroot-of-another-version
when:
  trigger: GOROOT names another Go than the one on the PATH
  output: does not match go tool version
do:
  directive: 'The code is not at fault: two versions of Go are mixed, usually as GOROOT names another than the one that ran. Put `env -u GOROOT` before the command.'
unproven: It takes two installations of Go.
