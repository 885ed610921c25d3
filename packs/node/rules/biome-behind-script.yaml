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
  directive: Run `biome check --write` on the files named (through npx, bunx or pnpm exec), or the project's script for it, then the same command again. It formats and sorts imports; what it still reports needs an edit. Do not copy the diff by hand.
