examples:
  fires:
    - command: ./build.sh
      exit: 127
      output: 'bash: line 1: ./build.sh: cannot execute: required file not found'
    - command: ./build.sh
      exit: 127
      output: 'zsh:1: ./build.sh: bad interpreter: /opt/python/bin/python: no such file or directory'
    - command: ./build.sh
      exit: 127
      output: |
        /usr/bin/env: ‘bash\r’: No such file or directory
        /usr/bin/env: use -[v]S to pass options in shebang lines
    - command: ./build.sh
      exit: 127
      output: |
        /usr/bin/env: 'bash\r': No such file or directory
        /usr/bin/env: use -[v]S to pass options in shebang lines
  silent:
    - command: ./nothing.sh
      exit: 127
      output: 'bash: line 1: ./nothing.sh: No such file or directory'
scenario:
  needs: [bash, perl]
  setup: |
    printf '#!/bin/sh\r\ntouch built\r\n' > build.sh && chmod +x build.sh
  command: ./build.sh
  fix: perl -pi -e 's/\r$//' build.sh && ./build.sh
  check: |
    test -f built
