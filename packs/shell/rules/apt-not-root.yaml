id: apt-not-root
when:
  trigger: apt is run without root
  command:
    - apt-get
    - apt
  output:
    - are you root?
do:
  directive: Use sudo only if you were given it. Otherwise unpack the package for yourself (`apt-get download NAME`, then `dpkg -x`), or tell the user what is needed. Do not touch the lock files.
examples:
  fires:
    - command: apt-get install -y greet
      exit: 100
      output: |
        E: Could not open lock file /app/root/var/lib/dpkg/lock-frontend - open (13: Permission denied)
        E: Unable to acquire the dpkg frontend lock (/app/root/var/lib/dpkg/lock-frontend), are you root?
  silent:
    - command: apt-get install nothing
      exit: 100
      output: |
        Reading package lists...
        Building dependency tree...
        E: Unable to locate package nothing
unproven: Only the user can grant root.
