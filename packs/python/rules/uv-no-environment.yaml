format: 2
id: uv-no-environment
when:
  trigger: uv pip finds no virtual environment
  command: uv pip
  output: No virtual environment found
do:
  directive: "If the project has an environment by another name, pass it with --python. Otherwise create one with `uv venv`, then run with .venv/bin/python or `uv run`. Do not pass --system as the message offers: that changes the Python that the machine's own tools use."
  run: uv venv
  if:
    line: last
    not:
      - {file: [.venv, '*/pyvenv.cfg', uv.lock, poetry.lock, Pipfile, pdm.lock, environment.y*ml]}
      - {command: [uv pip uninstall, uv --python, uv -p, uv --directory, uv --project]}
