examples:
  fires:
    - command: go build -o shop.a .
      exit: 1
      output: |
        go: inconsistent vendoring in /app/app:
        	example.com/greet@v0.0.0: is explicitly required in go.mod, but not marked as explicit in vendor/modules.txt
  silent:
    - command: go build ./...
      exit: 1
      output: |
        # example.com/shop
        ./shop.go:2:17: cannot use "" (untyped string constant) as int value in variable declaration
scenario:
  needs: [go]
  setup: |
    export GOPROXY=off
    mkdir greet app
    printf 'module example.com/greet\ngo 1.21\n' > greet/go.mod
    printf 'package greet\n' > greet/greet.go
    cd app
    printf 'module example.com/shop\ngo 1.21\nrequire example.com/greet v0.0.0\nreplace example.com/greet => ../greet\n' > go.mod
    printf 'package shop\nimport _ "example.com/greet"\n' > shop.go
    mkdir vendor
    touch vendor/modules.txt
  command: go build -o shop.a .
  fix: go mod vendor && go build -o shop.a .
  check: |
    test -s shop.a
    test -f vendor/example.com/greet/greet.go
