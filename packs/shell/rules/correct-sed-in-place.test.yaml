examples:
  fires:
    - {command: "sed -i '' s/a/b/ notes", given: {os: linux}}
    - {command: "sed -i '' -E '/^a b/d' notes", given: {os: linux}}
  silent:
    - {command: "sed -i '' a.txt b.txt", given: {os: linux}}
    - {command: "sed -i '' -- a.txt", given: {os: linux}}
    - {command: "sed -i '' s/a/b/ notes", given: {os: macos}}
    - {command: sed -i s/a/b/ notes, given: {os: linux}}
scenario:  # ldd stands for Linux
  - name: the form of macOS
    needs: [sed, ldd]
    setup: echo debug=true > app.ini
    command: sed -i '' 's/true/false/' app.ini
    check: grep -x debug=false app.ini
  - name: the form of Linux
    needs: [sed, ldd]
    setup: echo debug=true > app.ini
    command: sed -i 's/true/false/' app.ini
    expect: silent
