format: 2
id: unzip-not-found
tags: [restates-error]
when:
  trigger: there is no unzip or zip
  command:
    - unzip
    - zip
  output:
    - 'unzip: command not found'
    - 'unzip: not found'
    - 'command not found: unzip'
    - 'zip: command not found'
    - 'zip: not found'
    - 'command not found: zip'
do:
  directive: Use `python3 -m zipfile` with -l to list, `-e ARCHIVE FOLDER` to extract or -c to create; it does not restore execute bits. GNU tar and gunzip cannot stand in.
