examples:
  fires:
    - command: echo new > out.txt
      exit: 1
      output: |
        bash: line 1: out.txt: cannot overwrite existing file
    - command: make > /tmp/build.log
      exit: 1
      output: |
        (eval):1: file exists: /tmp/build.log
    - command: make > build.log
      exit: 1
      output: 'zsh:1: file exists: build.log'
  silent:
    - command: go test ./...
      exit: 1
      output: 'cart_test.go:42: file exists: cart.json'
    - command: mkdir build
      exit: 1
      output: |
        mkdir: build: File exists
scenario:
  setup: |
    echo old > out.txt
    set -o noclobber
  command: echo new > out.txt
  fix: echo new >| out.txt
  check: |
    grep new out.txt
