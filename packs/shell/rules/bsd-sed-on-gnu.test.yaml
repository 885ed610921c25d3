examples:
  fires:
    - command: sed -i '' 's/true/false/' app.ini
      exit: 2
      output: "sed: can't read s/true/false/: No such file or directory"
    - command: sed -i '' '/debug/d' app.ini
      exit: 2
      output: "sed: can't read /debug/d: No such file or directory"
    - command: sed -i '' 1d app.ini
      exit: 2
      output: "sed: can't read 1d: No such file or directory"
  silent:
    - command: sed -i 's/true/false/' settings.ini
      exit: 2
      output: "sed: can't read settings.ini: No such file or directory"
    - command: sed -i '' -e 's/true/false/' app.ini
      exit: 2
      output: "sed: can't read : No such file or directory"
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  - name: one file
    needs: [sed, ldd]
    setup: |
      echo debug=true > app.ini
    command: sed -i '' 's/true/false/' app.ini
    check: |
      grep -x debug=false app.ini
  - name: with -e the edit was made, and another file is missing
    needs: [sed, ldd]
    setup: |
      echo debug=true > app.ini
    command: sed -i '' -e s/debug/my-debug/ app.ini gone.ini
    expect: silent
  - name: under find
    needs: [sed, find, ldd]
    setup: |
      echo debug=true > app.ini
    command: find . -name '*.ini' -exec sed -i '' 's/true/false/' {} +
    check: |
      grep -x debug=false app.ini
