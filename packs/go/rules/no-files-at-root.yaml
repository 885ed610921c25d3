format: 2
id: no-files-at-root
when:
  trigger: go is run on a folder that has no Go files of its own
  command: go
  output: no Go files in
  fallback: true
do:
  directive: 'Name the packages: `./...` for all below this folder, or `./cmd/NAME` for one program. Do not add a main.go here.'
