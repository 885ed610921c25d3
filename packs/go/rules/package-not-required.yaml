format: 2
id: package-not-required
tags: [restates-error]
when:
  trigger: a Go file imports a package that no required module has
  command: go
  output: no required module provides package {package};
do:
  directive: If {package} is this project's own, the import must be go.mod's module path and an existing folder. `go get` fetches whatever has that name, so check the spelling first.
