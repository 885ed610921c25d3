format: 2
id: module-given-as-path
tags: [restates-error]
when:
  trigger: python -m is given a path in place of a module name
  command: python -m
  output:
    - .py' as the module name
    - No module named {folder}/
do:
  directive: After -m write dots and no .py (`-m package.module`), from the folder above the package; or drop -m to run the file.
