id: source-build-fails
when:
  trigger: pip has no wheel for a package, and building it from source fails
  command:
    - pip install
    - python -m pip install
  output:
    - Failed building wheel for
    - metadata-generation-failed
    - Getting requirements to build wheel did not run successfully
do:
  directive: "The cause is further up, in the build's own output. Often the pinned release has no wheel for this Python: try `--only-binary :all:` or the Python that the project names, before you install compilers and headers. Upgrading pip rarely helps."
examples:
  fires:
    - command: python3 -m pip install --no-build-isolation .
      exit: 1
      output: "  note: This error originates from a subprocess, and is likely not a problem with pip.\n  ERROR: Failed building wheel for fast\n  Running setup.py clean for fast\nFailed to build fast\n"
    - command: python3 -m pip install --no-build-isolation .
      exit: 1
      output: "  note: This error originates from a subprocess, and is likely not a problem with pip.\nerror: metadata-generation-failed\n× Encountered error while generating package metadata.\n╰─> See above for output.\n"
    - command: python3 -m pip install --no-index --find-links /usr/share/python-wheels .
      exit: 1
      output: "  error: subprocess-exited-with-error\n  × Getting requirements to build wheel did not run successfully.\n  │ exit code: 1\n  ╰─> [0 lines of output]\n"
  silent:
    - command: python3 -m pip install nothing
      exit: 1
      output: |
        ERROR: Could not find a version that satisfies the requirement nothing (from versions: none)
        ERROR: No matching distribution found for nothing
unproven: 'The cure needs judgement: another release, another Python or a system library may be needed.'
