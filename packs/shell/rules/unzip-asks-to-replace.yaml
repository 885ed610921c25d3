format: 2
id: unzip-asks-to-replace
tags: [restates-error]
when:
  trigger: unzip asks whether to replace a file, and there is nobody to answer
  command: unzip
  output: (EOF or read error, treating as "[N]one"
do:
  directive: Existing files were kept and the rest extracted, so the folder is a mixture. Extract into a new one with -d; -o overwrites.
