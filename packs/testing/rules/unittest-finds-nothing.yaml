format: 2
id: unittest-finds-nothing
tags: [restates-error]
when:
  trigger: unittest discovers no tests
  command: python -m unittest
  output: Ran 0 tests in
do:
  directive: Nothing was tested. Name the folder with `discover -s tests`, since discovery skips folders that have no __init__.py. Plain test functions need pytest. Before Python 3.12 this run exits 0, and is still no pass.
