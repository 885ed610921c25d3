format: 2
id: dependency-conflict
tags: [restates-error]
when:
  trigger: pip cannot satisfy two requirements at once
  command: [pip install, python -m pip install]
  output: ResolutionImpossible
do:
  directive: "Loosen the pin that you added, as named under \"The conflict is caused by\", or use the project's lock file. Do not use --no-deps or install them one by one: that succeeds and leaves a broken set, as `pip check` shows."
