examples:
  fires:
    - command: go build -o shop.a .
      exit: 1
      output: |
        shop.go:2:8: no required module provides package example.com/store/cart; to add it:
        	go get example.com/store/cart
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
    printf 'module example.com/shop\ngo 1.21\n' > go.mod
    mkdir cart
    printf 'package cart\n' > cart/cart.go
    printf 'package shop\nimport _ "example.com/store/cart"\n' > shop.go
  command: go build -o shop.a .
  fix: sed -i.bak s/store/shop/ shop.go && go build -o shop.a .
  check: |
    test -s shop.a
    ! grep require go.mod
