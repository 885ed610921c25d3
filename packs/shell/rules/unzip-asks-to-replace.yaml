format: 2
id: unzip-asks-to-replace
when:
  trigger: unzip asks whether to replace a file, and there is nobody to answer
  command: unzip
  output: (EOF or read error, treating as "[N]one"
do:
  directive: Files that existed were left as they were and the rest were extracted, so the folder is now a mixture. Extract into a new folder with `-d FOLDER`. Use -o only if the existing files may be lost, and -n to keep them.
