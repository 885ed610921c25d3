examples:
  fires:
    - command: alembic upgrade head
      exit: 1
      output: |
        sqlite3.OperationalError: near "ALTER": syntax error
        The above exception was the direct cause of the following exception:
        sqlalchemy.exc.OperationalError: (sqlite3.OperationalError) near "ALTER": syntax error
        [SQL: ALTER TABLE orders ALTER COLUMN item TYPE INTEGER]
        (Background on this error at: https://sqlalche.me/e/14/e3q8)
    - command: alembic upgrade head
      exit: 1
      output: |
        NotImplementedError: No support for ALTER of constraints in SQLite dialect. Please refer to the batch mode feature which allows for SQLite migrations using a copy-and-move strategy.
  silent:
    - command: alembic upgrade head
      exit: 255
      output: |
        ERROR [alembic.util.messaging] Multiple head revisions are present for given argument 'head'; please specify a specific target revision, '<branchname>@head' to narrow to a specific head, or 'heads' for all heads
        FAILED: Multiple head revisions are present for given argument 'head'; please specify a specific target revision, '<branchname>@head' to narrow to a specific head, or 'heads' for all heads
scenario:
  - name: a column
    needs: [alembic, sqlite3]
    from: alembic
    setup: revision second '"first"' 'op.alter_column("orders", "item", type_=sa.Integer)'
    command: alembic upgrade head
    fix: |
      sed -i 's/op.alter_column("orders", /with op.batch_alter_table("orders") as batch: batch.alter_column(/' migrations/versions/second.py && alembic upgrade head
    check: test "$(sqlite3 shop.db 'select typeof(item) from orders')" = integer
  - name: a constraint
    needs: [alembic]
    from: alembic
    setup: revision second '"first"' 'op.create_unique_constraint("once", "orders", ["item"])'
    command: alembic upgrade head
    expect: no-fix
