id: apt-locked
when:
  trigger: another process holds the package lock
  command:
    - apt-get
    - apt
  output: Could not get lock
do:
  directive: An earlier install, perhaps your own that timed out, is still running. Wait for it with `-o DPkg::Lock::Timeout=300`. Do not delete the lock or kill dpkg, which leaves packages half installed.
examples:
  fires:
    - command: apt-get install -y greet
      exit: 100
      output: |
        E: Could not get lock /app/root/var/lib/dpkg/lock-frontend. It is held by process 29 (python3)
        E: Unable to acquire the dpkg frontend lock (/app/root/var/lib/dpkg/lock-frontend), is another process using it?
  silent:
    - command: apt-get install nothing
      exit: 100
      output: |
        Reading package lists...
        Building dependency tree...
        E: Unable to locate package nothing
unproven: The cure is to wait, so a plain retry would pass too.
