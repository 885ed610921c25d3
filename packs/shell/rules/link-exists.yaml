format: 2
id: link-exists
when:
  trigger: ln -s finds that the name is taken
  command:
    - ln -s
    - ln --symbolic
  output: "failed to create symbolic link '{link}': File exists"
do:
  directive: 'See `ls -ld` of the name; the target comes first and the new name second. Repoint a link with `ln -sfn`: without -n, a link to a folder stays as it is and gets a new link inside. Do not use -f on a real file, which it deletes.'
