format: 2
id: poetry-lock-outdated
tags: [obvious-fix]
when:
  trigger: Poetry refuses a lock file that no longer matches pyproject.toml
  command: poetry
  output: pyproject.toml changed significantly since poetry.lock was last generated
do:
  directive: If you changed the dependencies, lock again and commit the result. Poetry 1 needs `poetry lock --no-update`, or it upgrades everything. Do not delete the lock file, which does the same.
  run: poetry lock
  if:
    not:
      - {output: --no-update}
      - {file: [./uv.lock, ./pdm.lock]}
      - {command: [poetry -C, poetry --directory, poetry -P, poetry --project]}
