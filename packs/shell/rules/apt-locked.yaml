format: 2
id: apt-locked
tags: [restates-error]
when:
  trigger: another process holds the package lock
  command:
    - apt-get
    - apt
  output: Could not get lock
do:
  directive: An earlier install, perhaps your own that timed out, is still running. Wait for it with `-o DPkg::Lock::Timeout=300`. Do not delete the lock or kill dpkg, which leaves packages half installed.
