examples:
  fires:
    - command: sed -i 's/home/usr/local/' app.ini
      exit: 1
      output: "sed: -e expression #1, char 12: unknown option to `s'"
    - command: sed -i 's/a/b' app.ini
      exit: 1
      output: "sed: -e expression #1, char 5: unterminated `s' command"
  silent:
    - command: sed -i 's/a/b/' nothing.ini
      exit: 2
      output: "sed: can't read nothing.ini: No such file or directory"
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [sed, ldd]
  setup: |
    echo prefix=home > app.ini
  command: sed -i.bak 's/home/usr/local/' app.ini
  fix: sed -i.bak 's|home|usr/local|' app.ini
  check: |
    test "$(cat app.ini)" = "prefix=usr/local"
