examples:
  fires:
    - command: echo done > out/result.txt
      exit: 1
      output: 'bash: line 1: out/result.txt: No such file or directory'
    - command: ./build/app --help
      exit: 127
      output: 'bash: line 1: ./build/app: No such file or directory'
    - command: /usr/bin/python2 main.py
      exit: unknown
      output: 'bash: /usr/bin/python2: No such file or directory'
    - command: echo done > out/result.txt
      exit: 2
      output: 'sh: 1: cannot create out/result.txt: Directory nonexistent'
    - command: './bin/tsc'
      exit: 127
      output: |
        zsh:1: no such file or directory: ./bin/tsc
    - command: './bin/tsc'
      exit: 127
      output: |
        (eval):1: no such file or directory: ./bin/tsc
  silent:
    - command: cat out/result.txt
      exit: 1
      output: 'cat: out/result.txt: No such file or directory'
    - command: cd out
      exit: 1
      output: 'bash: line 1: cd: out: No such file or directory'
scenario:
  needs: [bash]
  command: echo done > out/result.txt
  fix: mkdir -p out && echo done > out/result.txt
  check: |
    test "$(cat out/result.txt)" = "done"
