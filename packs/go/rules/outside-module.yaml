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
  directive: Find the module with `git ls-files ":/*go.mod"`, and run there, with `cd` in the same call or `go -C FOLDER`; `./...` never crosses into another module. To install a tool, use `go install PATH@VERSION`. Do not run `go mod init` here, which starts a second module.
