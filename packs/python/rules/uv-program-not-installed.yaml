id: uv-program-not-installed
when:
  trigger: uv run cannot find a program in the project's environment
  command: uv run
  output: 'Failed to spawn: '
do:
  directive: 'It is probably in an extra or a dependency group: see pyproject.toml, and pass --extra or --group to `uv run`. Do not add it with `uv pip install`, which the next `uv sync` undoes.'
examples:
  fires:
    - command: uv run mypy .
      exit: 2
      output: |
        Using CPython 3.11.2 interpreter at: /usr/bin/python3
        Creating virtual environment at: .venv
        error: Failed to spawn: mypy
          cause: No such file or directory (os error 2)
  silent:
    - command: uv run python -c "1/0"
      exit: 1
      output: |
        Using CPython 3.11.2 interpreter at: /usr/bin/python3
        Creating virtual environment at: .venv
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ZeroDivisionError: division by zero
unproven: 'The cure needs judgement: which group declares the program.'
