format: 2
id: pytest-plugin-missing
tags: [restates-error]
when:
  trigger: pytest is given an option of a plugin that is not installed
  command: [pytest, python -m pytest]
  output:
    - 'unrecognized arguments: --cov'
    - 'unrecognized arguments: -n'
    - 'unrecognized arguments: --timeout'
do:
  directive: Use the project's environment, which has the plugin. For one run without it, drop the option, or pass `-o addopts='...'` with the config's other options. Leave the config alone.
