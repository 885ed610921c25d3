id: externally-managed
tags:
  - common
when:
  trigger: pip refuses to install into the system's Python
  command:
    - pip install
    - python -m pip install
  output:
    - externally-managed-environment
    - See PEP 668 for the detailed specification
do:
  directive: "Install into a virtual environment, the project's if it has one, and from then on run .venv/bin/python by that path. Do not override the refusal or delete its marker file: the system's own tools import from there."
  instead: python3 -m venv .venv && .venv/bin/python -m pip install {args}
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
  needs:
    - python3
  setup: |
    # Debian's own Python, with its pip.
    export PATH=/usr/bin:/bin
    ls /usr/lib/python3*/EXTERNALLY-MANAGED
    python3 -c "import ensurepip, pip"
    mkdir -p wheel/greet-1.0.dist-info
    echo 'WORD = "hello"' > wheel/greet.py
    printf 'Metadata-Version: 2.1\nName: greet\nVersion: 1.0\n' > wheel/greet-1.0.dist-info/METADATA
    printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' > wheel/greet-1.0.dist-info/WHEEL
    touch wheel/greet-1.0.dist-info/RECORD
    (cd wheel && python3 -m zipfile -c ../greet-1.0-py3-none-any.whl *)
  command: pip3 install ./greet-1.0-py3-none-any.whl
  check: |
    .venv/bin/python -c "import greet"
    ! python3 -c "import greet"
