examples:
  fires:
    - command: make
      exit: 2
      output: 'make: *** No targets specified and no makefile found.  Stop.'
    - command: make test
      exit: 2
      output: "make: *** No rule to make target 'test'.  Stop."
  silent:
    - command: make
      exit: 2
      output: |
        false
        make: *** [Makefile:2: all] Error 1
scenario:
  needs: [make]
  setup: |
    printf '%s\n' '#!/bin/sh' 'echo "all: ; touch built" > Makefile' > configure && chmod +x configure
  command: make
  fix: ./configure && make
  check: |
    test -f built
