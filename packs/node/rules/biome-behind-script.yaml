format: 2
id: biome-behind-script
tags: [common, restates-error]
when:
  trigger: a script, a hook or biome ci fails because files are not formatted
  output:
    - Formatter would have printed the following content
    - File content differs from formatting output
  unless:
    command: [biome check, biome format]
do:
  directive: 'Let Biome format: run the project''s fix script, or `biome check --write` on the files named. Only what it reports after that needs an edit.'
