format: 2
id: clone-target-exists
tags: [restates-error]
when:
  trigger: git clone fails because the folder exists
  command: git clone
  output: already exists and is not an empty directory
do:
  directive: 'See what it is with `git -C FOLDER remote -v` and `status`: fetch there if it is the same project, or clone under another name. Do not delete it, as it may hold unpushed work.'
