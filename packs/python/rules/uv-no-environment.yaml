format: 2
id: uv-no-environment
tags: [obvious-fix]
when:
  trigger: uv pip finds no virtual environment
  command: uv pip
  output: No virtual environment found
do:
  directive: Pass the project's environment with --python, or make one with `uv venv`. --system changes the Python that the machine's own tools use.
  run: uv venv
  if:
    line: last
    not:
      - {file: [.venv, '*/pyvenv.cfg', uv.lock, poetry.lock, Pipfile, pdm.lock, environment.y*ml]}
      - {command: [uv pip uninstall, uv --python, uv -p, uv --directory, uv --project]}
