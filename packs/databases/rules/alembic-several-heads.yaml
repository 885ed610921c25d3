format: 3
id: alembic-several-heads
tags: [restates-error]
when:
  trigger: two Alembic migrations have the same parent
  output: Multiple head revisions are present
do:
  directive: If one head is yours and applied nowhere, set its down_revision to the other; otherwise run `alembic merge heads -m merge`. `upgrade heads` leaves the fork for the next deploy.
