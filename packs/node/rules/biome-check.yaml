format: 2
id: biome-check
tags: [obvious-fix]
when:
  trigger: Biome finds files that are not formatted
  command: [biome check, biome format]
  output: Formatter would have printed the following content
do:
  directive: Add --write, which formats and applies only the safe fixes; what it still reports then needs an edit. Do not copy the diff by hand, or add --unsafe.
  instead: '{command} --write'
  if:
    file: [biome.json, biome.jsonc]
    not: {output: [' lint/', ' parse ━', Diagnostics not shown]}
