examples:
  fires:
    - command: pip install ./greet-1.0-py3-none-any.whl
      exit: 127
      output: 'bash: line 1: pip: command not found'
    - command: pip install -r requirements.txt
      exit: 127
      output: 'sh: 1: pip: not found'
    - command: pip install -r requirements.txt
      exit: 127
      output: 'zsh:1: command not found: pip'
    - command: pip3 list
      exit: 127
      output: 'bash: line 1: pip3: command not found'
    - command: pip3 list
      exit: 127
      output: 'sh: 1: pip3: not found'
    - command: pip3 list
      exit: 127
      output: 'zsh:1: command not found: pip3'
  silent:
    - command: pip install nothing
      exit: 1
      output: |
        Defaulting to user installation because normal site-packages is not writeable
        ERROR: Could not find a version that satisfies the requirement nothing (from versions: none)
        ERROR: No matching distribution found for nothing
scenario:
  - name: only pip3 exists
    needs: [python3]
    setup: |
      export PATH=/usr/bin:/bin  # Debian's own Python
      mkdir ~/few
      ln -s /usr/bin/python3 $(type -P pip3 grep) ~/few
      export PATH=~/few
    command: pip --version > version
    check: |
      grep "^pip " version
  - name: an install, which would change the system's Python
    needs: [python3]
    setup: |
      export PATH=/usr/bin:/bin  # Debian's own Python
      mkdir ~/few
      ln -s /usr/bin/python3 $(type -P pip3) ~/few
      export PATH=~/few
    command: pip install greet
    expect: no-fix
  - name: a uv project
    needs: [python3]
    setup: |
      export PATH=/usr/bin:/bin  # Debian's own Python
      touch uv.lock
      mkdir ~/few
      ln -s /usr/bin/python3 $(type -P pip3) ~/few
      export PATH=~/few
    command: pip list
    expect: no-fix
