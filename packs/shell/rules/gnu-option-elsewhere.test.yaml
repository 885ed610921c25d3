examples:
  fires:
    - command: tar --transform s/a/b/ -cf out.tar .
      exit: 1
      output: |
        tar: Option --transform is not supported
        Usage:
          List:    tar -tf <archive-filename>
          Extract: tar -xf <archive-filename>
          Create:  tar -cf <archive-filename> [filenames...]
          Help:    tar --help
    - command: grep -P '\d+' notes
      exit: 2
      output: |
        BusyBox v1.35.0 (Debian 1:1.35.0-4+deb12u1+b1) multi-call binary.
        Usage: grep [-HhnlLoqvsrRiwFEz] [-m N] [-A|B|C N] { PATTERN | -e PATTERN... | -f FILE... } [FILE]...
        Search for PATTERN in FILEs (or stdin)
    - command: find . -printf '%s'
      exit: 1
      output: |
        BusyBox v1.35.0 (Debian 1:1.35.0-4+deb12u1+b1) multi-call binary.
        Usage: find [-HL] [PATH]... [OPTIONS] [ACTIONS]
        Search for files and perform actions on them.
  silent:
    - command: grep --nothing x
      exit: 2
      output: |
        grep: unrecognized option '--nothing'
        Usage: grep [OPTION]... PATTERNS [FILE]...
        Try 'grep --help' for more information.
scenario:
  needs: [busybox]
  setup: |
    echo order 42 > notes
  command: busybox grep -oP '\d+' notes > found
  fix: busybox grep -oE '[0-9]+' notes > found
  check: |
    test "$(cat found)" = "42"
