format: 2
id: dependency-conflict
tags: [restates-error]
when:
  trigger: pip cannot satisfy two requirements at once
  command: [pip install, python -m pip install]
  output: ResolutionImpossible
do:
  directive: Loosen the pin that you added, or use the project's lock file. --no-deps, or installing one by one, leaves a broken set.
