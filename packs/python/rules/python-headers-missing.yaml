format: 2
id: python-headers-missing
tags: [restates-error]
when:
  trigger: an extension cannot be compiled without Python's headers
  output: 'Python.h: No such file or directory'
do:
  directive: Prefer a release with a wheel (`--only-binary :all:`), or install this interpreter's headers (python3-dev). Another version's build a module that crashes.
