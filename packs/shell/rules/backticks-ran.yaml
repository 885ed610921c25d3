format: 3
id: backticks-ran
when:
  trigger: text between backticks in double quotes is run as a command
  command: [gh, git commit, git tag, rg, grep, perl]
  output:
    - 'command not found: {word}'
    - '{word}: command not found'
  exit: [0, 1, 2]
  if:
    command: '{word}'
    not: {output: ['not found: {program}', ': {program}: command not found']}
    args: {regex: '^[^<]*`[^`]+`'}
do:
  directive: 'The shell ran the text between your backticks and left it out, so what was written or searched for lacks it: check and correct that. Use single quotes, or a quoted heredoc (`<<''EOF''`).'
