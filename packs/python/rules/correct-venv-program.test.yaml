examples:
  fires:
    - {command: pytest -x, given: &venv {programs: [], files: [.venv/bin/pytest]}}
  silent:
    - {command: pytest -x, given: {programs: [pytest], files: [.venv/bin/pytest]}}
    - {command: .venv/bin/pytest -x, given: *venv}
    - {command: . .venv/bin/activate && pytest -x, given: *venv}
    - {command: python3 -m pytest, given: *venv}
    - {command: ruff check, given: *venv}
scenario:
  - name: it is only in .venv
    needs: [python3]
    setup: python3 -m venv --without-pip .venv && export PATH=~/none
    command: python -c 'import sys; print(sys.prefix)' > prefix
    check: '[[ $(< prefix) == */.venv ]]'
  - name: the environment is active
    needs: [python3]
    setup: python3 -m venv --without-pip .venv && . .venv/bin/activate
    command: python -c 'import sys'
    expect: silent
