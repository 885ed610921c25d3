examples:
  fires:
    - {steps: [{edit: web/.env, after: PORT=1}], level: deny}
  silent:
    - {steps: [{edit: web/.env.example, after: PORT=1}]}
    - {steps: [{edit: tests/fixtures/.env, after: PORT=1}]}
