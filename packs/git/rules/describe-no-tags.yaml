format: 2
id: describe-no-tags
when:
  trigger: git describe finds no tags
  command: git describe
  output:
    - No names found, cannot describe anything
    - No tags can describe
  unless:
    output: there were unannotated tags
do:
  directive: 'A shallow clone has neither the tags nor the history that leads to them: fetch both. In a full clone, `git ls-remote --tags` shows whether any exist, and `git fetch --tags` gets them. Do not make up a tag or add --always: the build would get a wrong version.'
  run: git fetch --unshallow --tags
  if:
    git: shallow
    remote: origin
