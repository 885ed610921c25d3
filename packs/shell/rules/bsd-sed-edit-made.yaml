format: 2
id: bsd-sed-edit-made
when:
  trigger: sed -i '' -e is the BSD form, and GNU sed fails after making the edit
  command: sed -i ''
  output: "sed: can't read : No such file"
do:
  directive: "The edit has been made: with -e, GNU sed takes the empty word for one more file. Look at the file, and run only what followed an `&&`. Do not repeat the edit, which would insert or delete twice. From now on drop the `''`."
