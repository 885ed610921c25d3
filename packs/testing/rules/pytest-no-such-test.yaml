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
  directive: No test ran, not even the others that you named. List the real ids with `pytest --collect-only -q`; a method needs its class, as in FILE::Class::test. Or select with -k. Do not guess another path.
