format: 2
id: dpkg-interrupted
when:
  trigger: an earlier package installation was cut short
  command:
    - apt-get
    - apt
  output: dpkg was interrupted
do:
  directive: 'Finish it with `dpkg --configure -a`, as root, and with DEBIAN_FRONTEND=noninteractive set: a question with nobody to answer, or a timeout, is what usually stopped it. Run long installs in the background. Do not delete files under /var/lib/dpkg, which is the record of what is installed.'
  run: DEBIAN_FRONTEND=noninteractive dpkg --configure -a
  if:
    not: {command: sudo}
