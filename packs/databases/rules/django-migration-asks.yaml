format: 3
id: django-migration-asks
tags: [restates-error]
when:
  trigger: makemigrations asks for a default, and nobody can answer
  output: [Provide a one-off default now, It is impossible to add a non-nullable field]
  if: {output: EOFError}
do:
  directive: Give the new field `default=` or `null=True` in the model, and run this again. Do not pipe in answers on a guess.
