format: 2
id: zsh-read-only-status
tags: [restates-error]
when:
  trigger: zsh refuses to set a variable called status
  output: 'read-only variable: status'
do:
  directive: 'In zsh `status` is another name for `$?`: call yours `rc`. The script stopped there, after the command whose result you wanted. Avoid `path` too.'
