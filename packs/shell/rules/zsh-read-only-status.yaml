format: 2
id: zsh-read-only-status
when:
  trigger: zsh refuses to set a variable called status
  output: 'read-only variable: status'
do:
  directive: 'In zsh `status` is another name for `$?`: call yours `rc` or `state`. The script stopped there, but the command whose result you wanted has run. Avoid `path` too, which is tied to PATH.'
