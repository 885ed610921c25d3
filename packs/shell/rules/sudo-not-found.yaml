format: 2
id: sudo-not-found
tags:
  - common
when:
  trigger: there is no sudo
  command: sudo
  output:
    - 'sudo: command not found'
    - 'sudo: not found'
    - 'command not found: sudo'
do:
  directive: 'Containers usually run as root: check `id -u`, and take sudo off every command in the line (`runuser -u USER --` replaces sudo -u). If you are not root, work in folders that you own. Do not install sudo or look for another way to become root.'
