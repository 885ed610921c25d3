format: 2
id: apt-not-root
tags: [restates-error]
when:
  trigger: apt is run without root
  command:
    - apt-get
    - apt
  output:
    - are you root?
do:
  directive: Use sudo only if you were given it. Otherwise unpack the package for yourself (`apt-get download NAME`, then `dpkg -x`), or tell the user what is needed. Do not touch the lock files.
