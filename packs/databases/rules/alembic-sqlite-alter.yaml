format: 3
id: alembic-sqlite-alter
tags: [restates-error]
when:
  trigger: an Alembic migration alters a column or a constraint on SQLite
  output: ['(sqlite3.OperationalError) near "ALTER": syntax error', No support for ALTER of constraints in SQLite dialect]
  if:
    any: [{command: alembic}, {output: alembic}]
do:
  directive: Put the change inside `with op.batch_alter_table("TABLE") as batch:`. Earlier statements may have taken effect, so read `.schema` first.
