format: 2
id: archive-not-gzip
tags: [restates-error]
when:
  trigger: tar is told that an archive is gzip, and it is not
  command: tar -z
  output: not in gzip format
do:
  directive: 'Look at `head -c 200 FILE`, since a failed download is often an HTML page. If it is an archive, leave out the z: tar detects the compression of a file. Renaming the file changes nothing.'
  instead: tar {args}
  if:
    args: ['*.tar', '*.tar *', '*.xz', '*.xz *', '*.bz2', '*.bz2 *', '*.zst', '*.zst *']
