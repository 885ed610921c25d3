examples:
  fires:
    - command: go list internal/cart > out
      exit: 1
      output: package internal/cart is not in std (/usr/local/go/src/internal/cart)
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
    mkdir -p internal/cart
    printf 'package cart\n' > internal/cart/cart.go
  command: go list internal/cart > out
  fix: go list ./internal/cart > out
  check: |
    grep shop out
