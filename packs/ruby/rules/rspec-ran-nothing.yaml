format: 3
id: rspec-ran-nothing
tags: [restates-error]
when:
  trigger: RSpec's filter leaves no example, and so proves nothing
  command: rspec
  output: All examples were filtered out
  exit: [0, 1]
  unless:
    output: [ignoring, --only-failures, 'last_run_status']
do:
  directive: Nothing was tested. -e takes plain text from a description, and -E a pattern. `rspec --dry-run -fd FILE` lists them; FILE:LINE works too.
