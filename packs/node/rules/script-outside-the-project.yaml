format: 3
id: script-outside-the-project
when:
  trigger: a scratch script in /tmp imports one of the project's packages
  output:
    - "Cannot find package '{name}' imported from /tmp/"
    - "Cannot find package '{name}' imported from /private/tmp/"
  # A whole project may lie there.
  unless: {output: ['imported from /tmp/{folder}/', 'imported from /private/tmp/{folder}/']}
do:
  directive: node looks for {name} upwards from the script, whatever the current folder is, and `import` ignores NODE_PATH. From a folder that has the package, run `node --input-type=module < SCRIPT`, or move the script there.
