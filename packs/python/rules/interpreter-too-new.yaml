format: 2
id: interpreter-too-new
tags: [restates-error]
when:
  trigger: code written for an older Python uses a name that has been removed
  output:
    - cannot import name '{name}' from 'collections'
    - module 'collections' has no attribute 'Mapping'
    - module 'collections' has no attribute 'MutableMapping'
    - module 'collections' has no attribute 'Iterable'
    - module 'collections' has no attribute 'Callable'
    - module 'pkgutil' has no attribute 'ImpImporter'
    - module 'inspect' has no attribute 'getargspec'
do:
  directive: This Python is newer than the code. Use the project's own environment or the version that it names, or upgrade the package in the last frame. Do not patch site-packages or the standard library.
