format: 2
id: no-matching-distribution
tags: [restates-error]
when:
  trigger: pip finds no release that fits
  command: [pip install, python -m pip install]
  output: No matching distribution found for
do:
  directive: Connection warnings above mean no index, a list of versions means that the pin does not fit this Python, and "none" a wrong name. Do not try similar names.
