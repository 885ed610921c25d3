format: 2
id: package-not-required
tags: [restates-error]
when:
  trigger: a Go file imports a package that no required module has
  command: go
  output: no required module provides package {package};
do:
  directive: "If {package} is this project's own, the import is wrong: it must be the module path in go.mod, then an existing folder. Only for someone else's package, run `go get` as the message says; check the spelling and the /vN first, since it fetches whatever has that name."
