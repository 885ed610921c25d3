examples:
  fires:
    - command: gofmt -d shop.go
      exit: 1
      output: |
        diff shop.go.orig shop.go
        --- shop.go.orig
  silent:
    - command: gofmt -d nothing.go
      exit: 2
      output: 'lstat nothing.go: no such file or directory'
scenario:
  - name: one of two files is named
    needs: [gofmt]
    setup: |
      printf 'package shop\nvar Total=1\n' > shop.go
      cp shop.go other.go
    command: gofmt -d shop.go
    check: |
      grep -x 'var Total = 1' shop.go
      grep Total=1 other.go
  - name: vendored code would be rewritten too
    needs: [gofmt]
    setup: |
      mkdir vendor
      printf 'package shop\nvar Total=1\n' > shop.go
      cp shop.go vendor
    command: gofmt -d .
    expect: no-fix
  - name: test data would be rewritten too
    needs: [gofmt]
    setup: |
      mkdir -p parser/testdata
      printf 'package shop\nvar Total=1\n' > shop.go
      cp shop.go parser/testdata
    command: gofmt -d .
    expect: no-fix
