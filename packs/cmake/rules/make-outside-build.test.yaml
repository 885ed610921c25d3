examples:
  fires:
    - command: make -j2
      exit: 2
      output: |
        make: *** No targets specified and no makefile found.  Stop.
  silent:
    - command: make
      exit: 2
      output: |
        make: *** No targets specified and no makefile found.  Stop.
      given:
        files:
          - configure
scenario:
  - name: configured for Ninja
    needs: [cmake, make, ninja]
    from: project
    setup: cmake -B build -G Ninja
    command: make -j2
    check: |
      test -f build/built
      test ! -e CMakeCache.txt
  - name: not configured
    needs: [cmake, make]
    from: project
    command: make
    expect: no-fix
  - name: a variable for make
    needs: [cmake, make]
    from: project
    setup: cmake -B build
    command: make CC=clang
    expect: no-fix
