format: 2
id: link-exists
tags: [restates-error]
when:
  trigger: ln -s finds that the name is taken
  command:
    - ln -s
    - ln --symbolic
  output: "failed to create symbolic link '{link}': File exists"
do:
  directive: 'Repoint a link with `ln -sfn`: without -n, a link to a folder gets a new link inside. On a real file, -f deletes it.'
