examples:
  fires:
    - command: go list > out
      exit: 1
      output: no Go files in /app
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
    mkdir cart
    printf 'package cart\n' > cart/cart.go
  command: go list > out
  fix: go list ./... > out
  check: |
    grep shop out
