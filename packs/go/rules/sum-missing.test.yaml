examples:
  fires:
    - command: go build ./...
      exit: 1
      output: |
        shop.go:2:8: missing go.sum entry for module providing package example.com/greet (imported by example.com/shop); to add:
        	go get example.com/shop
  silent:
    - command: go build ./...
      exit: 1
      output: |
        # example.com/shop
        ./shop.go:2:13: undefined: price
scenario:
  needs: [go, python3]
  setup: |
    mkdir -p proxy/example.com/greet/@v example.com/greet@v1.0.0 app
    echo 'module example.com/greet' | tee example.com/greet@v1.0.0/go.mod > proxy/example.com/greet/@v/v1.0.0.mod
    echo 'package greet' > example.com/greet@v1.0.0/greet.go
    echo '{"Version": "v1.0.0"}' > proxy/example.com/greet/@v/v1.0.0.info
    python3 -c 'import glob, zipfile; z = zipfile.ZipFile("proxy/example.com/greet/@v/v1.0.0.zip", "w"); [z.write(name) for name in glob.glob("example.com/*/*")]; z.close()'
    export GOPROXY=file://$PWD/proxy GONOSUMDB=example.com GOFLAGS=-modcacherw
    cd app
    printf 'module example.com/shop\ngo 1.21\nrequire example.com/greet v1.0.0\n' > go.mod
    printf 'package shop\nimport _ "example.com/greet"\n' > shop.go
  command: go build -o shop.a .
  fix: go mod tidy && go build -o shop.a .
  check: |
    test -s shop.a
    grep "greet v1.0.0" go.sum
