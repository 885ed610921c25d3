examples:
  fires:
    - command: apt-get install -y greet
      exit: 100
      output: "E: dpkg was interrupted, you must manually run 'dpkg --configure -a' to correct the problem."
  silent:
    - command: apt-get install nothing
      exit: 100
      output: |
        Reading package lists...
        Building dependency tree...
        E: Unable to locate package nothing
scenario:
  - name: an install
    needs: [apt-get, dpkg, dpkg-deb]
    from: private-apt
    setup: &setup |
      apt-get update
      export DPKG_ROOT="$PWD/root" DPKG_FORCE=not-root,bad-path
      echo "log /dev/null" > ~/.dpkg.cfg
      mkdir -p root/var/lib/dpkg/{updates,info}
      touch root/var/lib/dpkg/info/half.list
      { sed s/words/half/ words/DEBIAN/control; echo "Status: install ok unpacked"; } > root/var/lib/dpkg/updates/0000
      sudo() { "$@"; }
    command: apt-get install -y greet
    check: |
      grep -c "install ok installed" root/var/lib/dpkg/status | grep -x 3
  - name: a command follows
    needs: [apt-get, dpkg, dpkg-deb]
    from: private-apt
    setup: *setup
    command: apt-get install -y greet && cp root/greet.txt copy
    check: |
      test -f copy
  - name: behind sudo, which the fix would lack
    needs: [apt-get, dpkg, dpkg-deb]
    from: private-apt
    setup: *setup
    command: sudo apt-get install -y greet
    expect: no-fix
