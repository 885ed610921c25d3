examples:
  fires:
    - command: python3 -m pip install --no-build-isolation .
      exit: 1
      output: |
        note: This error originates from a subprocess, and is likely not a problem with pip.
          ERROR: Failed building wheel for fast
          Running setup.py clean for fast
        Failed to build fast
    - command: python3 -m pip install --no-build-isolation .
      exit: 1
      output: |
        note: This error originates from a subprocess, and is likely not a problem with pip.
        error: metadata-generation-failed
        × Encountered error while generating package metadata.
        ╰─> See above for output.
    - command: python3 -m pip install --no-index --find-links /usr/share/python-wheels .
      exit: 1
      output: |
        error: subprocess-exited-with-error
          × Getting requirements to build wheel did not run successfully.
          │ exit code: 1
          ╰─> [0 lines of output]
  silent:
    - command: python3 -m pip install nothing
      exit: 1
      output: |
        ERROR: Could not find a version that satisfies the requirement nothing (from versions: none)
        ERROR: No matching distribution found for nothing
scenario:
  needs: [python3]
  from: venv-with-greet
  setup: |
    mkdir greet-2.0
    echo 'raise SystemExit("no compiler")' > greet-2.0/setup.py
    tar -czf greet-2.0.tar.gz greet-2.0
  command: python3 -m pip install --no-build-isolation -f . greet
  fix: 'python3 -m pip install --only-binary :all: -f . greet'
  check: |
    test -f .venv/lib/*/site-packages/greet.py
