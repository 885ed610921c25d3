format: 2
id: tar-folder-missing
when:
  trigger: tar cannot open the folder after -C, or the archive
  command:
    - tar -C
    - tar --directory
  output: 'tar: {path}: Cannot open: No such file or directory'
do:
  directive: 'If {path} is the folder after -C, the archive is fine: tar never creates that folder, so make it with mkdir -p before extracting. If it is the archive, its path counts from the current folder, not from -C. Do not drop -C, which scatters the files here.'
