id: pager-waits
tags: [restates-error]
when:
  trigger: git starts a pager that waits for a key
  command: git
  output:
    - terminal is not fully functional
do:
  directive: Run `git --no-pager …`, or put GIT_PAGER=cat before the command. A longer timeout does not help, as the pager waits for a key.
unproven: A pager starts only on a terminal, and a scenario has none.
