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
  silent:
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
