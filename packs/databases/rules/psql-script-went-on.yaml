format: 3
id: psql-script-went-on
when:
  trigger: psql reports success for a script in which a statement failed
  command: psql
  output: 'psql:{place}: ERROR:'
  exit: 0
  unless:
    output: current transaction is aborted
    command: [psql -1, psql --single-transaction]
  if:
    not: {args: '*ON_ERROR_STOP*'}
do:
  directive: 'psql goes on after an error, so the script may be half applied: run only the rest. Pass `-v ON_ERROR_STOP=1 --single-transaction` from now on.'
