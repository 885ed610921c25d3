examples:
  fires:
    - command: bash build.sh
      exit: 127
      output: "build.sh: line 2: $'\\r': command not found"
    - command: bash build.sh
      exit: 127
      output: |
        build.sh: line 1: cd: $'src\r': No such file or directory
        build.sh: line 2: $'ls\r': command not found
    - command: bash build.sh
      exit: 1
      output: "build.sh: line 1: cd: $'src\\r': No such file or directory"
    - command: bash build.sh
      exit: 2
      output: "build.sh: line 1: set: -\r: invalid option\nset: usage: set [-abefhkmnptuvxBCEHPT] [-o option-name] [--] [-] [arg ...]\nbuild.sh: line 5: syntax error: unexpected end of file\n"
    - command: bash build.sh
      exit: 2
      output: "build.sh: line 1: set: pipefail\r: invalid option name"
    - command: bash build.sh
      exit: 2
      output: "build.sh: line 1: syntax error near unexpected token `$'do\\r''\nbuild.sh: line 1: `for n in 1 2; do\r'\n"
  silent:
    - command: bash build.sh
      exit: 127
      output: 'build.sh: line 1: cmake9: command not found'
    - command: bash build.sh
      exit: 2
      output: |
        build.sh: line 1: set: -q: invalid option
        set: usage: set [-abefhkmnptuvxBCEHPT] [-o option-name] [--] [-] [arg ...]
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  - name: a file
    needs: [bash, perl, ldd]
    setup: &setup |
      printf 'touch built\r\n\r\n' > build.sh
    command: bash build.sh
    check: |
      test -f built
  - name: a script that is piped in
    needs: [bash, perl, ldd]
    setup: *setup
    command: cat build.sh | bash
    expect: no-fix
