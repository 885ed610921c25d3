format: 3
id: correct-python
when:
  trigger: python is sure not to be found, and python3 is there
  command: python
  if:
    program: python3
    not:
      - {program: python}
      - {command: python -m pip install}
      - file: [.venv, '*/pyvenv.cfg', uv.lock, poetry.lock, Pipfile, pdm.lock, environment.y*ml, pixi.toml, .python-version, .tool-versions]
do:
  directive: There is no `python` here. Write `python3`.
  instead: python3 {args}
  guard: fix
  policy: false
