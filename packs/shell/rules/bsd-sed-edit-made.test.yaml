examples:
  fires:
    - command: sed -i '' -e 's/true/false/' app.ini
      exit: 2
      output: "sed: can't read : No such file or directory"
  silent:
    - command: sed -i '' 's/true/false/' app.ini
      exit: 2
      output: "sed: can't read s/true/false/: No such file or directory"
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [sed, ldd]
  setup: |
    echo debug=true > app.ini
  command: sed -i '' -e '$a level=2' app.ini && touch restarted
  fix: cat app.ini && touch restarted
  check: |
    test -f restarted
    test "$(grep -c level app.ini)" -ge 1
