format: 3
id: alembic-several-heads
when:
  trigger: two Alembic migrations have the same parent
  output: Multiple head revisions are present
do:
  directive: See them with `alembic heads -v`; heads with branch labels are meant to be apart. If one is your own and has been applied nowhere, set its down_revision to the other; otherwise join them with `alembic merge heads -m merge`. `upgrade heads`, as the error suggests, leaves the fork for the next deploy to fail on. Delete neither.
