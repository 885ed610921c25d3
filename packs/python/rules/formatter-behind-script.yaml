format: 2
id: formatter-behind-script
tags: [restates-error]
when:
  trigger: a script or hook fails because ruff or Black finds files that are not formatted
  output: would be reformatted
  unless:
    command: [ruff format, black]
do:
  directive: Only formatting failed, and the steps after it did not run. Run `ruff format` or `black` on the files named, then the same command again.
