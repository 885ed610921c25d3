format: 3
id: mv-folder-missing
tags: [restates-error]
when:
  trigger: git mv is given a folder that does not exist yet
  command: git mv
  output:
    - 'renaming ''{source}'' failed: No such file or directory'
do:
  directive: '{source} is there; what is missing is the folder that it should go to, which git mv does not create. Make it with mkdir -p.'
