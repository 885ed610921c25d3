format: 2
id: no-matching-distribution
tags: [restates-error]
when:
  trigger: pip finds no release that fits
  command: [pip install, python -m pip install]
  output: No matching distribution found for
do:
  directive: 'Read the lines above: connection warnings mean no index is reachable, a list of versions means the pin does not fit this Python, and "none" means a wrong name or a standard module. Do not try similar names or other indexes, where anyone can publish.'
