examples:
  fires:
    - command: apt-get install -y greet
      exit: 100
      output: |
        Reading package lists...
        Building dependency tree...
        E: Unable to locate package greet
    - command: apt install -y words
      exit: 100
      output: |
        WARNING: apt does not have a stable CLI interface. Use with caution in scripts.
        Reading package lists...
        Building dependency tree...
        Package words is not available, but is referred to by another package.
        This may mean that the package is missing, has been obsoleted, or
        is only available from another source
        E: Package 'words' has no installation candidate
  silent:
    - command: apt-get install greet
      exit: 1
      output: "  words\nThe following NEW packages will be installed:\n  greet words\n0 upgraded, 2 newly installed, 0 to remove and 0 not upgraded.\nNeed to get 41.3 kB of archives.\nAfter this operation, 0 B of additional disk space will be used.\nDo you want to continue? [Y/n] Abort.\n"
scenario:
  - name: a fresh image
    needs: [apt-get, dpkg, dpkg-deb]
    from: private-apt
    command: apt-get install -y greet
    check: |
      test -f root/greet.txt
      test -f root/words.txt
  - name: the lists were just updated
    needs: [apt-get, dpkg, dpkg-deb]
    from: private-apt
    command: apt-get update && apt-get install -y greeting
    expect: silent
  - name: with options, and a command after it
    needs: [apt-get, dpkg, dpkg-deb]
    from: private-apt
    command: apt-get install -y --no-install-recommends greet && cp root/greet.txt copy
    check: |
      test -f copy
