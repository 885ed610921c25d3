format: 2
id: tag-exists
tags: [restates-error]
when:
  trigger: a tag of that name exists already
  command: git tag
  output: tag '{tag}' already exists
do:
  directive: 'Compare `git log -1 {tag}` with the commit you meant: if they agree, only what followed is left to do. If not, and `git ls-remote --tags origin {tag}` lists it, take the next version. Do not move a published tag: other clones and registries keep the old one.'
