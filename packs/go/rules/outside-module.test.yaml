examples:
  fires:
    - command: go list ./... > out
      exit: 1
      output: 'pattern ./...: directory prefix . does not contain main module or its selected dependencies'
    - command: go mod tidy
      exit: 1
      output: "go: go.mod file not found in current directory or any parent directory; see 'go help modules'"
    - command: go build
      exit: 1
      output: |
        go: cannot find main module, but found .git/config in /app
        	to create a module there, run:
  silent:
    - command: go build ./...
      exit: 1
      output: |
        # example.com/shop
        ./shop.go:2:17: cannot use "" (untyped string constant) as int value in variable declaration
scenario:
  needs: [go]
  setup: |
    mkdir api
    cd api
    printf 'module example.com/shop\ngo 1.21\n' > go.mod
    printf 'package shop\n' > shop.go
    cd ..
  command: go list ./... > out
  fix: go -C api list ./... > out
  check: |
    grep shop out
    test ! -e go.mod
