format: 2
id: bsd-sed-edit-made
when:
  trigger: sed -i '' -e is the BSD form, and GNU sed fails after making the edit
  command: sed -i ''
  output: "sed: can't read : No such file"
do:
  directive: 'The edit has been made, so do not repeat it: GNU sed takes the empty word for one more file. Run only what followed `&&`, and drop the `''''` from now on.'
