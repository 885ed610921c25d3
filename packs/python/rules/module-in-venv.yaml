format: 2
id: module-in-venv
tags: [common]
when:
  trigger: a module is only in the project's virtual environment, and another Python was run
  command: python
  output:
    - No module named '{module}'
    - ': No module named {module}'
  unless:
    command: [uv run, uvx, poetry run, pipenv run, pdm run, hatch run, pixi run, conda run]
  if:
    file:
      - './.venv/lib/*/site-packages/{module}'
      - './.venv/lib/*/site-packages/{module}.*'
      - './.venv/lib/*/site-packages/*_{module}.pth'
      - './.venv/lib/*/site-packages/__editable__.{module}-*'
    all: [{file: ./.venv/bin/python}]
do:
  directive: "{module} is installed in .venv, and this was another interpreter. Run .venv/bin/python, here and in later calls. Do not install it again into the system's Python."
  instead: .venv/bin/python {args}
