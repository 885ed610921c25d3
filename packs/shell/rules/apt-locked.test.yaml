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
scenario:
  needs: [apt-get, dpkg, dpkg-deb, python3]
  from: private-apt
  setup: |
    apt-get update
    python3 -c 'import fcntl, os, time
    fcntl.lockf(os.open("root/var/lib/dpkg/lock-frontend", os.O_RDWR | os.O_CREAT), fcntl.LOCK_EX)
    open("locked", "w")
    while not os.path.exists("finish"): time.sleep(0.1)
    time.sleep(1)' &
    until test -e locked; do sleep 0.1; done
  command: apt-get install -y greet
  fix: touch finish; apt-get install -y -o DPkg::Lock::Timeout=300 greet
  check: |
    test -f root/greet.txt
