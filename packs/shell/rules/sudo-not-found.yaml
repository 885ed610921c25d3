format: 2
id: sudo-not-found
tags: [common, restates-error]
when:
  trigger: there is no sudo
  command: sudo
  output:
    - 'sudo: command not found'
    - 'sudo: not found'
    - 'command not found: sudo'
do:
  directive: 'Containers usually run as root: check `id -u`, and take sudo off every command in the line. If you are not root, work in folders that you own.'
