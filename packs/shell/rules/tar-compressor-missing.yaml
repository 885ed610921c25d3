format: 2
id: tar-compressor-missing
tags: [restates-error]
when:
  trigger: tar cannot start the program that unpacks this format
  command: tar
  output: '{compressor}: Cannot exec: No such file or directory'
do:
  directive: The archive is fine; the decompressor is missing. `python3 -m tarfile -e ARCHIVE` reads xz and bzip2 by itself, or install xz-utils, bzip2 or zstd. Do not download the archive again.
