format: 2
id: path-needs-dot
when:
  trigger: go takes a folder for a package of the standard library
  command: go
  output: package {package} is not in std
do:
  directive: On the command line, a folder must start with ./, as in `./{package}`. In an import, it must start with the module path from go.mod. If it really is a standard package, this Go is too old for it. Do not change GOROOT or GOPATH.
