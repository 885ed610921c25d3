format: 3
id: rspec-ran-nothing
when:
  trigger: RSpec's filter leaves no example, and so proves nothing
  command: rspec
  output: All examples were filtered out
  exit: [0, 1]
  unless:
    output: [ignoring, --only-failures, 'last_run_status']
do:
  directive: Nothing was tested, whatever the exit code. -e takes plain text from an example's description, not a pattern (that is -E) or a method's name. List the descriptions with `rspec --dry-run -fd FILE`, or name the example as FILE:LINE.
