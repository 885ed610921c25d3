format: 2
id: tar-folder-missing
tags: [restates-error]
when:
  trigger: tar cannot open the folder after -C, or the archive
  command:
    - tar -C
    - tar --directory
  output: 'tar: {path}: Cannot open: No such file or directory'
do:
  directive: 'tar never creates the folder after -C: make it with mkdir -p. The archive''s own path counts from the current folder, not from -C.'
