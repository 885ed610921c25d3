examples:
  fires:
    - command: python3 main.py
      exit: 1
      output: |
        import greet; open("ran", "w")
            ^^^^^^^^^^^^
        ModuleNotFoundError: No module named 'greet'
    - command: python3 -m greet
      exit: 1
      output: '/usr/local/bin/python3: No module named greet'
  silent:
    - command: python3 -c "from os import nothing"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ImportError: cannot import name 'nothing' from 'os' (/usr/local/lib/python3.11/os.py)
scenario:
  - name: a script
    needs: [python3]
    setup: |
      export PATH=/usr/bin:/bin  # Debian's own Python
      python3 -m venv --without-pip .venv
      touch $(echo .venv/lib/*)/site-packages/greet.py
      echo 'import greet; open("ran", "w")' > main.py
    command: python3 main.py
    check: |
      test -f ran
      test ! -e greet.py
  - name: a module, and an interpreter named by its path
    needs: [python3]
    setup: |
      export PATH=/usr/bin:/bin  # Debian's own Python
      python3 -m venv --without-pip .venv
      echo 'open("ran", "w")' > $(echo .venv/lib/*)/site-packages/greet.py
    command: /usr/bin/python3 -m greet
    check: |
      test -f ran
  - name: the environment lacks it too
    needs: [python3]
    setup: |
      export PATH=/usr/bin:/bin  # Debian's own Python
      python3 -m venv --without-pip .venv
    command: python3 -c "import greet"
    expect: silent
  - name: the project itself, installed in place
    needs: [python3]
    setup: |
      export PATH=/usr/bin:/bin  # Debian's own Python
      python3 -m venv --without-pip .venv
      mkdir src
      echo 'open("ran", "w")' > src/shop.py
      echo "$PWD/src" > $(echo .venv/lib/*)/site-packages/__editable__.shop-1.0.pth
    command: python3 -c "import shop"
    check: |
      test -f ran
  - name: a package's name is taken for its module's
    needs: [python3]
    setup: |
      export PATH=/usr/bin:/bin  # Debian's own Python
      python3 -m venv --without-pip .venv
      mkdir $(echo .venv/lib/*)/site-packages/pillow-1.0.dist-info
    command: python3 -c "import pillow"
    expect: silent
  - name: the environment was made on another machine
    needs: [python3]
    setup: |
      export PATH=/usr/bin:/bin  # Debian's own Python
      python3 -m venv --without-pip .venv
      touch $(echo .venv/lib/*)/site-packages/greet.py
      ln -sf /opt/gone/python3 .venv/bin/python3
    command: python3 -c "import greet"
    expect: silent
