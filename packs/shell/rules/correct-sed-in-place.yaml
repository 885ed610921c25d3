format: 3
id: correct-sed-in-place
when:
  trigger: sed -i '' is the BSD form, and is sure to fail on Linux
  command: sed -i ''
  if:
    os: linux
    args: {regex: '^(-[Eenr]+ +)*\W?([sy][/|#@,:]|[/$\d])\S* +\S'}  # a script: before files alone, '' is one
do:
  directive: On Linux, write `sed -i` with no empty word after it.
  instead: sed -i {args}
  guard: fix
  policy: false
