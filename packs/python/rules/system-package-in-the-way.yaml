format: 2
id: system-package-in-the-way
tags: [restates-error]
when:
  trigger: pip cannot replace a package that something else installed
  command: [pip install, python -m pip install]
  output:
    - RECORD file not found
    - uninstall-no-record-file
do:
  directive: The system's package manager owns that copy. Install into a virtual environment, with --system-site-packages if you need the rest. Do not delete its files or install over them, which mixes two versions.
