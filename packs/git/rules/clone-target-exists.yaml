id: clone-target-exists
when:
  trigger: git clone fails because the folder exists
  command: git clone
  output: already exists and is not an empty directory
do:
  directive: 'See what it is with `git -C FOLDER remote -v` and `status`: fetch there if it is the same project, or clone under another name. Do not delete it, as it may hold unpushed work.'
examples:
  fires:
    - command: git clone origin.git work
      exit: 128
      output: "fatal: destination path 'work' already exists and is not an empty directory."
  silent:
    - command: git clone nothing.git new
      exit: 128
      output: "fatal: repository 'nothing.git' does not exist"
unproven: 'The cure needs judgement: whether the folder is the same project.'
