format: 2
id: source-build-fails
tags: [restates-error]
when:
  trigger: pip has no wheel for a package, and building it from source fails
  command: [pip install, python -m pip install]
  output:
    - Failed building wheel for
    - metadata-generation-failed
    - Getting requirements to build wheel did not run successfully
do:
  directive: 'The cause is further up. Often the pinned release has no wheel for this Python: try `--only-binary :all:`, or the Python that the project names.'
