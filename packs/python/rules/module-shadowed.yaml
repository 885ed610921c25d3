format: 2
id: module-shadowed
tags: [restates-error]
when:
  trigger: a module is used before it has finished importing
  output:
    - most likely due to a circular import
    - has the same name as the standard library module
do:
  directive: Read the paths in the traceback. If one of your files has the name of a library (random.py, types.py), rename it; otherwise move one import of the cycle into the function that needs it. Reinstalling the library changes nothing.
