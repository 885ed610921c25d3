id: bsd-sed-on-gnu
when:
  trigger: sed -i '' is the BSD form, and this sed is GNU
  command: sed -i ''
  output:
    - "sed: can't read s"
    - "sed: can't read /{address}/d"
    - "sed: can't read {script}: No such file"
do:
  directive: GNU sed takes the empty word for the script, so the file is unchanged. Drop the `''`; in a script for both systems, write -i.bak. Do not redirect the output onto the file, which empties it.
  instead: sed -i {args}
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
scenario:
  needs:
    - sed
  setup: |
    echo debug=true > app.ini
  command: sed -i '' 's/true/false/' app.ini
  check: |
    grep -x debug=false app.ini
