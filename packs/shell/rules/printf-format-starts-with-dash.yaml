format: 2
id: printf-format-starts-with-dash
tags: [restates-error]
when:
  trigger: printf takes a format that starts with a dash for an option
  output:
    - 'printf: -{letter}: invalid option'
    - 'printf: Illegal option -'
    - 'printf: - : invalid option'
do:
  directive: Write `printf -- FORMAT`, or `printf '%s\n' TEXT`. That printf wrote nothing, so a file that it was redirected to is empty or lacks the text.
