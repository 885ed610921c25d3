format: 2
id: formatter-behind-script
tags: [restates-error]
when:
  trigger: a script or hook fails because ruff or Black finds files that are not formatted
  output: would be reformatted
  unless:
    command: [ruff format, black]
do:
  directive: 'Run `ruff format` or `black` on those of the named files that you changed, then the same command again: it may have stopped before its later steps.'
