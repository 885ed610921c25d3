format: 2
id: file-not-found
when:
  trigger: Python cannot find a file, or a program that it starts
  output: "FileNotFoundError: [Errno 2] No such file or directory: '"
  fallback: true
do:
  directive: In subprocess it is the program that is missing, and for a write the folder. A relative path starts at the current folder, not the script's.
