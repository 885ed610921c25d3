format: 2
id: file-not-found
when:
  trigger: Python cannot find a file, or a program that it starts
  output: "FileNotFoundError: [Errno 2] No such file or directory: '"
  fallback: true
do:
  directive: Read the last frame. In subprocess it is the program that is missing, or a whole command line was passed as one string. For a write, the folder is missing. A relative path starts at the current folder, not the script's. Do not create an empty or invented file to get past it.
