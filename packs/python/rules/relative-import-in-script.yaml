format: 2
id: relative-import-in-script
tags: [restates-error]
when:
  trigger: a file inside a package is run as a script, and its relative imports fail
  command: python
  output: attempted relative import with no known parent package
do:
  directive: 'Run it as a module from the folder above the package: `python -m package.module`, with dots and no .py. Do not rewrite the imports, which breaks the package for its real callers.'
