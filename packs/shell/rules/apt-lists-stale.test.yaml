examples:
  fires:
    - command: apt-get install -y greet
      exit: 100
      output: |
        After this operation, 0 B of additional disk space will be used.
        Err:1 copy:/app/repo ./ words 1
          Failed to stat - stat (2: No such file or directory)
        Get:2 copy:/app/repo ./ greet 1 [20.7 kB]
        Fetched 20.7 kB in 0s (0 B/s)
        E: Failed to fetch copy:/app/repo/./words.deb  Failed to stat - stat (2: No such file or directory)
        E: Unable to fetch some archives, maybe run apt-get update or try with --fix-missing?
  silent:
    - command: apt-get install nothing
      exit: 100
      output: |
        Reading package lists...
        Building dependency tree...
        E: Unable to locate package nothing
scenario:
  - name: the mirror has moved on
    needs: [apt-get, dpkg, dpkg-deb]
    from: private-apt
    setup: &setup |
      apt-get update
      mv repo/words.deb repo/words2.deb
      sed -i.bak 's/words.deb/words2.deb/' repo/Packages
      touch -d tomorrow repo/Packages
    command: apt-get install -y greet
    check: |
      test -f root/greet.txt
      test -f root/words.txt
  - name: the lists were just updated
    needs: [apt-get, dpkg, dpkg-deb]
    from: private-apt
    setup: |
      rm repo/words.deb
    command: apt-get update && apt-get install -y greet
    expect: no-fix
  - name: a command follows
    needs: [apt-get, dpkg, dpkg-deb]
    from: private-apt
    setup: *setup
    command: apt-get install -y greet && cp root/words.txt copy
    check: |
      test -f copy
