id: tar-compressor-missing
when:
  trigger: tar cannot start the program that unpacks this format
  command: tar
  output: '{compressor}: Cannot exec: No such file or directory'
do:
  directive: The archive is fine; the decompressor is missing. `python3 -m tarfile -e ARCHIVE` reads xz and bzip2 by itself, or install xz-utils, bzip2 or zstd. Do not download the archive again.
examples:
  fires:
    - command: tar -xf data.tar.xz
      exit: 2
      output: |
        tar (child): xz: Cannot exec: No such file or directory
        tar (child): Error is not recoverable: exiting now
        tar: Child returned status 2
        tar: Error is not recoverable: exiting now
  silent:
    - command: tar -xf nothing.tar.xz
      exit: 2
      output: |
        tar: nothing.tar.xz: Cannot open: No such file or directory
        tar: Error is not recoverable: exiting now
unproven: "The cure needs judgement: tar's options have to be translated."
