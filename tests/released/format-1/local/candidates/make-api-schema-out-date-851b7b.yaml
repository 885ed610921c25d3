id: make-api-schema-out-date-851b7b
when:
  trigger: 'make api fails with "error: the schema is out of date"'
  command: make api
  output: 'error: the schema is out of date'
do:
  directive: Run `make generate` first, then run `make api` again.
  run: make generate
examples:
  fires:
    - command: make api
      exit: 2
      output: 'error: the schema is out of date'
  silent:
    - command: make api
      exit: 0
provenance:
  source: history
  written_from:
    - 90a4f993
    - 4e65d3fb
  evidence:
    hash: d019d8b1ecc479c6
    verdict: inconclusive
    cause: too-few-cases
    summary: 'history: seen in 2 runs, fix followed in 2; with no edit in between, error cleared in 2 and goal met in 2'
    seen: 2
    followed: 2
    cleared: 2
    succeeded: 2
