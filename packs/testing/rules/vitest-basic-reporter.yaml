format: 3
id: vitest-basic-reporter
tags: [restates-error]
when:
  trigger: Vitest 4 is asked for the reporter called basic
  output: Failed to load custom Reporter from basic
do:
  directive: 'No test ran: Vitest 4 has no basic reporter. Leave the option out, or use --reporter=dot.'
unproven: Only Vitest 4 and later print this.
