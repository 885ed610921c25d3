examples:
  fires:
    - command: alembic upgrade head
      exit: 255
      output: |
        ERROR [alembic.util.messaging] Multiple head revisions are present for given argument 'head'; please specify a specific target revision, '<branchname>@head' to narrow to a specific head, or 'heads' for all heads
        FAILED: Multiple head revisions are present for given argument 'head'; please specify a specific target revision, '<branchname>@head' to narrow to a specific head, or 'heads' for all heads
  silent:
    - command: alembic upgrade head
      exit: 255
      output: |
        ERROR [alembic.util.messaging] Can't locate revision identified by '[REDACTED]'
        FAILED: Can't locate revision identified by '[REDACTED]'
scenario:
  needs: [alembic, sqlite3]
  from: alembic
  setup: |
    revision price '"first"' 'op.execute("alter table orders add price")'
    revision tax '"first"' 'op.execute("alter table orders add tax")'
  command: alembic upgrade head
  fix: alembic merge heads -m merge && alembic upgrade head
  check: |
    sqlite3 shop.db 'select price, tax from orders'
    test "$(sqlite3 shop.db 'select count(*) from alembic_version')" = 1
