format: 2
id: dpkg-interrupted
tags: [obvious-fix]
when:
  trigger: an earlier package installation was cut short
  command:
    - apt-get
    - apt
  output: dpkg was interrupted
do:
  directive: Run `dpkg --configure -a` as root, with DEBIAN_FRONTEND=noninteractive. Do not delete files under /var/lib/dpkg.
  run: DEBIAN_FRONTEND=noninteractive dpkg --configure -a
  if:
    not: {command: sudo}
