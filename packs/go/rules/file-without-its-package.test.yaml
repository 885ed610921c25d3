examples:
  fires:
    - command: go build -o shop.a cart.go
      exit: 1
      output: |
        # command-line-arguments
        ./cart.go:2:13: undefined: price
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
    printf 'package shop\nvar Total = price\n' > cart.go
    printf 'package shop\nconst price = 1\n' > price.go
  command: go build -o shop.a cart.go
  fix: go build -o shop.a .
  check: |
    test -s shop.a
    ! grep const cart.go
