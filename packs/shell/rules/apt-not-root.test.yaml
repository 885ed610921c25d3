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
scenario:
  needs: [apt-get, dpkg, dpkg-deb]
  from: private-apt
  setup: |
    apt-get update
    chmod a-w root/var/lib/dpkg root/var/lib/dpkg/lock* || true
  command: apt-get install -y words
  fix: apt-get download words && dpkg -x words_*.deb local
  check: |
    test -f local/words.txt
