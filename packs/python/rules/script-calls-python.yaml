id: script-calls-python
when:
  trigger: a script or Makefile calls python, and only python3 exists
  output:
    - 'env: ‘python’: No such file or directory'
    - "env: 'python': No such file or directory"
    - 'make: python: No such file or directory'
do:
  directive: Put a python that points to python3 on this shell's PATH, or activate the project's environment, which has one. Do not rewrite the project's scripts or link into /usr/bin.
  run: shim=$(mktemp -d) && ln -s "$(command -v python3)" "$shim/python" && export PATH="$shim:$PATH"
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
  needs:
    - python3
  setup: |
    printf '#!/usr/bin/env python\nopen("ran", "w")\n' > tool
    chmod +x tool
    cp tool tool.before
    mkdir "$HOME/few"
    ln -s "$(python3 -c 'import sys; print(sys.executable)')" "$HOME/few/python3"
    ln -s $(type -P mktemp ln sed cmp) "$HOME/few"
    export PATH="$HOME/few"
  command: ./tool
  check: |
    test -f ran
    cmp tool tool.before
