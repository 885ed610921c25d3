format: 2
id: pytest-fixture-missing
tags: [restates-error]
when:
  trigger: a test asks for a fixture that pytest does not know
  command: [pytest, python -m pytest]
  output: fixture '{name}' not found
do:
  directive: "Search for its definition: a conftest.py serves only the tests below it, and fixtures such as mocker and benchmark come from plugins in the project's test dependencies. If the function is a helper, rename it. Do not define an empty fixture."
