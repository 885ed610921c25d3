format: 2
id: apply-context-changed
tags: [restates-error]
when:
  trigger: git apply fails because the file has changed since the patch was made
  command: git apply
  output: patch does not apply
do:
  directive: '`git apply --reverse --check` tells whether the patch is in already. If not, try --3way, or edit the file directly. Do not restore the old file to make it fit.'
