format: 2
id: module-shadowed
tags: [restates-error]
when:
  trigger: a module is used before it has finished importing
  output:
    - most likely due to a circular import
    - has the same name as the standard library module
do:
  directive: If a file of yours has a library's name (random.py, types.py), rename it. Otherwise move one import of the cycle into the function that needs it.
