format: 2
id: pytest-same-file-names
when:
  trigger: two test files of one name collide
  command: [pytest, python -m pytest]
  output: import file mismatch
do:
  directive: Run each folder by itself, or pass --import-mode=importlib. Clearing __pycache__, as the hint says, helps only if the folder was moved.
