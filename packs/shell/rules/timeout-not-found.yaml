format: 2
id: timeout-not-found
tags: [restates-error]
when:
  trigger: there is no timeout program, as on macOS
  command: timeout
  output:
    - 'timeout: command not found'
    - 'command not found: timeout'
do:
  directive: 'The command behind it never ran: macOS has no `timeout`. Drop it and set your shell tool''s time limit, or use `perl -e ''alarm shift; exec @ARGV'' SECONDS COMMAND`.'
