examples:
  fires:
    - command: rg -n "--trace|--debug" cli.txt > found
      exit: 2
      output: |
        rg: unrecognized flag --trace|--debug
  silent:
    - command: rg total nothing.txt
      exit: 2
      output: |
        rg: nothing.txt: IO error for operation on nothing.txt: No such file or directory (os error 2)
scenario:
  needs: [rg]
  setup: |
    echo 'run --trace' > cli.txt
  command: rg -n "--trace|--debug" cli.txt > found
  fix: rg -n -e "--trace|--debug" cli.txt > found
  check: |
    grep 1:run found
