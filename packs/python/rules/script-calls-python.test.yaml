examples:
  fires:
    - command: ./tool
      exit: 127
      output: '/usr/bin/env: ‘python’: No such file or directory'
    - command: ./tool
      exit: 127
      output: "/usr/bin/env: 'python': No such file or directory"
    - command: make
      exit: 2
      output: |
        python build.py
        make: python: No such file or directory
        make: *** [Makefile:2: all] Error 127
  silent:
    - command: ./tool
      exit: 127
      output: '/usr/bin/env: ‘ruby9’: No such file or directory'
scenario:
  needs: [python3]
  setup: |
    python3 -m venv --without-pip .venv
    printf '#!/usr/bin/env python\nopen("ran", "w")\n' > tool
    chmod +x tool
    mkdir ~/few
    ln -s /usr/bin/python3 ~/few
    export PATH=~/few
  command: ./tool
  fix: PATH="$PWD/.venv/bin:$PATH" ./tool
  check: |
    test -f ran
