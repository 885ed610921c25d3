examples:
  fires:
    - command: pip3 install ./greet-1.0-py3-none-any.whl
      exit: 1
      output: |
        error: externally-managed-environment
        × This environment is externally managed
        ╰─> To install Python packages system-wide, try apt install
            python3-xyz, where xyz is the package you are trying to
            install.
            If you wish to install a non-Debian-packaged Python package,
            create a virtual environment using python3 -m venv path/to/venv.
    - command: python3 -m pip install --user requests 2>&1 | tail -2
      exit: 0
      output: |
        note: If you believe this is a mistake, please contact your Python installation or OS distribution provider. You can override this, at the risk of breaking your Python installation or OS, by passing --break-system-packages.
        hint: See PEP 668 for the detailed specification.
  silent:
    - command: pip install nothing
      exit: 1
      output: |
        Defaulting to user installation because normal site-packages is not writeable
        ERROR: Could not find a version that satisfies the requirement nothing (from versions: none)
        ERROR: No matching distribution found for nothing
scenario:
  - name: a project with no environment, and a script to run next
    needs: [python3]
    setup: |
      export PATH=/usr/bin:/bin  # Debian's own Python
      ls /usr/lib/python3*/EXTERNALLY-MANAGED
      python3 -c 'from ensurepip import version'  # python3-venv
      mkdir -p wheel/greet-1.0.dist-info
      touch wheel/greet.py wheel/greet-1.0.dist-info/RECORD
      printf 'Metadata-Version: 2.1\nName: greet\nVersion: 1.0\n' > wheel/greet-1.0.dist-info/METADATA
      printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' > wheel/greet-1.0.dist-info/WHEEL
      (cd wheel && python3 -m zipfile -c ../greet-1.0-py3-none-any.whl *)
      rm -r wheel
      echo 'import greet; open("ran", "w")' > main.py
    command: pip3 install ./greet-1.0-py3-none-any.whl && python3 main.py
    check: |
      test -f ran
      .venv/bin/python -c "import greet"
      ! /usr/bin/python3 -c "import greet"
  - name: an environment exists
    needs: [python3]
    setup: |
      export PATH=/usr/bin:/bin  # Debian's own Python
      ls /usr/lib/python3*/EXTERNALLY-MANAGED
      python3 -m venv --without-pip .venv
      touch main.py
    command: pip3 install greet
    expect: no-fix
  - name: an install for the user
    needs: [python3]
    setup: |
      export PATH=/usr/bin:/bin  # Debian's own Python
      ls /usr/lib/python3*/EXTERNALLY-MANAGED
      touch main.py
    command: pip3 install --user greet
    expect: no-fix
  - name: the project pins its Python
    needs: [python3]
    setup: |
      export PATH=/usr/bin:/bin  # Debian's own Python
      ls /usr/lib/python3*/EXTERNALLY-MANAGED
      touch main.py
      echo 3.9 > .python-version
    command: pip3 install greet
    expect: no-fix
  - name: the next command would commit the environment
    needs: [python3]
    setup: |
      export PATH=/usr/bin:/bin  # Debian's own Python
      ls /usr/lib/python3*/EXTERNALLY-MANAGED
      touch main.py
    command: pip3 install greet && git add -A
    expect: no-fix
