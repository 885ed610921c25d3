format: 2
id: prettier-check
tags: [common, obvious-fix]
when:
  trigger: Prettier finds files that are not formatted
  command: [prettier --check, prettier -c]
  output: Code style issues found in
do:
  directive: Let Prettier write the files. Leave those that you never touched out of your commit.
  instead: prettier --write {args}
  if:
    any:
      - {file: [.prettierrc*, prettier.config.*]}
      - {file: package.json, contains: '"prettier"'}
    not:
      - {output: '[error]'}
      - {file: [biome.json, biome.jsonc]}
