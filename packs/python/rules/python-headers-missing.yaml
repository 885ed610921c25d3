format: 2
id: python-headers-missing
when:
  trigger: an extension cannot be compiled without Python's headers
  output: 'Python.h: No such file or directory'
do:
  directive: "Prefer a release that has a wheel (`pip install --only-binary :all:`). To compile, install this interpreter's headers (python3-dev on Debian) and pass `python3-config --includes`. Do not point at another version's headers: the module builds and then crashes."
