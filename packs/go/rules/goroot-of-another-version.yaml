format: 3
id: goroot-of-another-version
when:
  trigger: GOROOT names another Go than the one on the PATH
  output: does not match go tool version
do:
  directive: 'The code is fine: GOROOT names another Go than the one that ran. Put `env -u GOROOT` before the command. Cleaning the cache does not help.'
unproven: It takes two installations of Go.
