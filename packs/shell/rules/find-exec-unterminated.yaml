format: 2
id: find-exec-unterminated
tags: [restates-error]
when:
  trigger: find sees no end to its -exec
  command: find
  output: 'find: missing argument to `-exec'
do:
  directive: End it with `{} +` or `{} \;`. A pipe or `&&` cuts the command short, so put those in `-exec sh -c '...' _ {} \;`.
