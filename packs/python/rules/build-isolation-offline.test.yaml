examples:
  fires:
    - command: python3 -m pip install .
      exit: 1
      output: |
        Processing /app/shop
          Installing build dependencies: started
          Installing build dependencies: finished with status 'error'
          error: subprocess-exited-with-error
          × pip subprocess to install build dependencies did not run successfully.
          │ exit code: 1
          ╰─> [2 lines of output]
    - command: pip install -e .
      exit: 1
      output: |
        Obtaining file:///app
          Installing build dependencies: started
          Installing build dependencies: finished with status 'error'
          error: subprocess-exited-with-error
          × installing build dependencies did not run successfully.
          │ exit code: 1
          ╰─> [2 lines of output]
  silent:
    - command: python3 -m pip install nothing
      exit: 1
      output: |
        ERROR: Could not find a version that satisfies the requirement nothing (from versions: none)
        ERROR: No matching distribution found for nothing
scenario:
  needs: [python3]
  setup: |
    # Debian's own Python, with its pip.
    export PATH=/usr/bin:/bin
    ls -d /usr/lib/python3/dist-packages/{pip,setuptools,wheel}
    python3 -m venv --without-pip --system-site-packages .venv
    . .venv/bin/activate
    export PIP_NO_INDEX=1
    mkdir shop
    cd shop
    touch shop.py
    printf '[build-system]\nrequires = ["setuptools"]\nbuild-backend = "setuptools.build_meta"\n[project]\nname = "shop"\nversion = "1.0"\n' > pyproject.toml
  command: python3 -m pip install .
  fix: python3 -m pip install --no-build-isolation .
  check: |
    cd ..
    test -f .venv/lib/*/site-packages/shop.py
