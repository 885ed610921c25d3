format: 2
id: pytest-plugin-missing
when:
  trigger: pytest is given an option of a plugin that is not installed
  command: [pytest, python -m pytest]
  output:
    - 'unrecognized arguments: --cov'
    - 'unrecognized arguments: -n'
    - 'unrecognized arguments: --timeout'
do:
  directive: Use the project's environment, or install its test dependencies (pytest-cov, pytest-xdist, pytest-timeout). For one run without them, drop the option if you typed it. If the config adds it, pass `-o addopts='...'` with the config's other options, which may keep slow or live tests out. Do not edit it out of the config, which CI relies on.
