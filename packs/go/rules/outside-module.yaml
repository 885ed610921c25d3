format: 2
id: outside-module
tags: [common, restates-error]
when:
  trigger: go runs outside any module
  command: go
  output:
    - go.mod file not found in current directory or any parent directory
    - does not contain main module or its selected dependencies
    - cannot find main module, but found
do:
  directive: Find the module with `git ls-files ":/*go.mod"`, and use `go -C FOLDER`; `./...` never enters another module. Do not run `go mod init`.
