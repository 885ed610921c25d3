examples:
  fires:
    - command: go build -o shop.a .
      exit: 1
      output: 'failed to initialize build cache at /proc/cache/go-build: mkdir /proc/cache: no such file or directory'
  silent:
    - command: go build ./...
      exit: 1
      output: |
        # example.com/shop
        ./shop.go:2:17: cannot use "" (untyped string constant) as int value in variable declaration
scenario:
  needs: [go]
  setup: |
    printf 'module example.com/shop\ngo 1.21\n' > go.mod
    printf 'package shop\n' > shop.go
    export XDG_CACHE_HOME=/proc/cache
  command: go build -o shop.a .
  check: |
    test -s shop.a
    test ! -e .cache
