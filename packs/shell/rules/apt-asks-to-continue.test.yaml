examples:
  fires:
    - command: apt-get install greet
      exit: 1
      output: "  words\nThe following NEW packages will be installed:\n  greet words\n0 upgraded, 2 newly installed, 0 to remove and 0 not upgraded.\nNeed to get 41.3 kB of archives.\nAfter this operation, 0 B of additional disk space will be used.\nDo you want to continue? [Y/n] Abort.\n"
  silent:
    - command: apt-get install nothing
      exit: 100
      output: |
        Reading package lists...
        Building dependency tree...
        E: Unable to locate package nothing
scenario:
  - name: a dependency comes along
    needs: [apt-get, dpkg, dpkg-deb]
    from: private-apt
    setup: |
      apt-get update
    command: apt-get install greet
    check: |
      test -f root/greet.txt
      test -f root/words.txt
  - name: with options
    needs: [apt-get, dpkg, dpkg-deb]
    from: private-apt
    setup: |
      apt-get update
    command: apt-get install --no-install-recommends greet
    check: |
      test -f root/greet.txt
      test -f root/words.txt
  - name: another package would be removed
    needs: [apt-get, dpkg, dpkg-deb]
    setup: |
      # A private apt and dpkg, with a repository in a folder.
      mkdir -p root/{etc/apt/{apt.conf,preferences}.d,var/{cache/apt/archives/partial,lib/apt/lists/partial,lib/dpkg,log/apt}} repo
      touch root/var/lib/dpkg/status
      package() { mkdir -p $1/DEBIAN; echo $1 > $1/$1.txt; printf 'Package: %s\nVersion: 1\nArchitecture: all\nMaintainer: None\nDescription: Sample\n%b' $1 "$2" > $1/DEBIAN/control; dpkg-deb -Znone -b $1 repo/$1.deb; cat $1/DEBIAN/control >> repo/Packages; printf 'Filename: ./%s.deb\nSize: %s\nSHA256: %s\n\n' $1 $(wc -c < repo/$1.deb) $(sha256sum repo/$1.deb | cut -c-64) >> repo/Packages; }
      package words ''
      package rival 'Conflicts: greet\n'
      package greet 'Depends: words\n'
      echo "deb [trusted=yes] copy:$PWD/repo ./" > root/etc/apt/sources.list
      echo "Dir \"$PWD/root\"; Dir::State::status \"$PWD/root/var/lib/dpkg/status\"; DPkg::Options { \"--root=$PWD/root\"; \"--log=/dev/null\"; \"--force-not-root,bad-path\"; };" > apt.conf
      export APT_CONFIG="$PWD/apt.conf"
      apt-get update && apt-get install -y greet
    command: apt-get install rival
    expect: no-fix
