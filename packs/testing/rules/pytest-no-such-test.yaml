format: 2
id: pytest-no-such-test
tags: [common, restates-error]
when:
  trigger: pytest cannot find the file or test that was named
  command: [pytest, python -m pytest]
  output:
    - 'ERROR: file or directory not found:'
    - 'ERROR: not found:'
do:
  directive: No test ran, not even the others. `pytest --collect-only -q` lists the ids; a method needs its class, as in FILE::Class::test.
