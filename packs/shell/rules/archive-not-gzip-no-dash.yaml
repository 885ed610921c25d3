format: 2
id: archive-not-gzip-no-dash
tags: [restates-error]
when:
  trigger: tar xzf is given an archive that is not gzip
  command:
    - tar xzf
    - tar zxf
    - tar xfz
    - tar xzvf
    - tar xvzf
    - tar zxvf
    - tar zvxf
    - tar xvfz
    - tar xfvz
    - tar xfzv
  output: not in gzip format
do:
  directive: 'Look at `head -c 200 FILE`, since a failed download is often an HTML page. If it is an archive, leave out the z: tar detects the compression of a file. Renaming the file changes nothing.'
  instead: tar xf {args}
  if:
    args: ['*.tar', '*.tar *', '*.xz', '*.xz *', '*.bz2', '*.bz2 *', '*.zst', '*.zst *']
