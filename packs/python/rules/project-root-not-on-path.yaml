format: 2
id: project-root-not-on-path
tags: [common, restates-error]
when:
  trigger: a script in a subfolder cannot import the project's top-level package
  command: python
  output: No module named '{module}'
  unless:
    command: [python -m, python -c]
  if:
    - {file: ['{module}/__init__.py', '{module}.py']}
    - file: '{module}/*.py'
      output: [named 'src', named 'tests', named 'scripts', named 'app', named 'utils', named 'lib']
do:
  directive: '{module} is the project''s own code, and Python searches the script''s folder, not the current one. Set PYTHONPATH, or use `python -m package.module`.'
  instead: PYTHONPATH="$PWD${PYTHONPATH:+:$PYTHONPATH}" {command}
  if:
    file: ['./{module}/*.py', './{module}.py']
    not: {command: [python -I, python -E]}
