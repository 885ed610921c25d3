format: 3
id: echo-breaks-json
when:
  trigger: echo turns the escapes of a JSON text into real line breaks
  output:
    - control characters from U+0000 through U+001F must be escaped
    - 'JSONDecodeError: Invalid control character'
  if:
    command: echo
do:
  directive: 'If the JSON went through `echo`, it may be fine: the echo of zsh and dash turns its \n into real line breaks. Use `printf ''%s'' "$json"`, or pipe the program straight in.'
