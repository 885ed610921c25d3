format: 2
id: describe-no-tags
tags: [restates-error]
when:
  trigger: git describe finds no tags
  command: git describe
  output:
    - No names found, cannot describe anything
    - No tags can describe
  unless:
    output: there were unannotated tags
do:
  directive: 'A shallow clone lacks the tags and their history: fetch both. A made-up tag, or --always, gives the build a wrong version.'
  run: git fetch --unshallow --tags
  if:
    git: shallow
    remote: origin
