format: 2
id: tag-exists
tags: [restates-error]
when:
  trigger: a tag of that name exists already
  command: git tag
  output: tag '{tag}' already exists
do:
  directive: 'If `git log -1 {tag}` is the commit you meant, go on. Otherwise take the next version: other clones keep a published tag where it was.'
