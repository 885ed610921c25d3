examples:
  fires:
    - command: go build -o e2e.a ./e2e
      exit: 1
      output: 'package example.com/shop/e2e: build constraints exclude all Go files in /app/e2e'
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
    mkdir e2e
    printf '//go:build integration\n\npackage e2e\n' > e2e/pay.go
  command: go build -o e2e.a ./e2e
  fix: go build -tags=integration -o e2e.a ./e2e
  check: |
    test -s e2e.a
    grep go:build e2e/pay.go
