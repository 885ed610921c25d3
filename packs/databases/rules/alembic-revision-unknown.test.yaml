examples:
  fires:
    - command: alembic upgrade head
      exit: 255
      output: |
        ERROR [alembic.util.messaging] Can't locate revision identified by '[REDACTED]'
        FAILED: Can't locate revision identified by '[REDACTED]'
  silent:
    - command: alembic upgrade head
      exit: 255
      output: |
        ERROR [alembic.util.messaging] Multiple head revisions are present for given argument 'head'; please specify a specific target revision, '<branchname>@head' to narrow to a specific head, or 'heads' for all heads
        FAILED: Multiple head revisions are present for given argument 'head'; please specify a specific target revision, '<branchname>@head' to narrow to a specific head, or 'heads' for all heads
scenario:
  needs: [alembic, git, sqlite3]
  from: alembic
  setup: |
    git init -q -b main && git add . && git commit -qm First && git switch -qc price
    revision 3f2a9c '"first"' 'op.execute("alter table orders add price")'
    git add . && git commit -qm Price
    alembic upgrade head
    git switch -q main
  command: alembic upgrade head
  fix: git cherry-pick "$(git log --all --format=%H -S3f2a9c)" && alembic upgrade head
  check: |
    test -f migrations/versions/3f2a9c.py
    test "$(sqlite3 shop.db 'select count(*) from orders where price is null')" = 1
