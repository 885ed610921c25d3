format: 2
id: pytest-fixture-missing
tags: [restates-error]
when:
  trigger: a test asks for a fixture that pytest does not know
  command: [pytest, python -m pytest]
  output: fixture '{name}' not found
do:
  directive: A conftest.py serves only the tests below it, and mocker or benchmark come from plugins. If the function is a helper, rename it.
