examples:
  fires:
    - command: go build -o shop.a ./...
      exit: 1
      output: |
        go: cannot write multiple packages to non-directory shop.a
  silent:
    - command: go build -o shop.a .
      exit: 1
      output: |
        no Go files in /srv/shop
scenario:
  needs: [go]
  setup: |
    printf 'module example.com/shop\ngo 1.21\n' > go.mod
    mkdir cart
    echo 'package shop' > shop.go && echo 'package cart' > cart/cart.go
  command: go build -o shop.a ./...
  fix: go build -o shop.a .
  check: |
    test -s shop.a
