format: 2
id: path-needs-dot
tags: [restates-error]
when:
  trigger: go takes a folder for a package of the standard library
  command: go
  output: package {package} is not in std
do:
  directive: On the command line a folder starts with ./, as in `./{package}`, and in an import with go.mod's module path. For a standard package, this Go is too old.
