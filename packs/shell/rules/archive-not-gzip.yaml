id: archive-not-gzip
when:
  trigger: tar is told that an archive is gzip, and it is not
  command: tar -z
  output: not in gzip format
do:
  directive: 'Leave out -z: tar detects the compression. If that fails too, look at `head -c 200 FILE`, since a failed download is often an HTML page. Renaming the file changes nothing.'
  instead: tar {args}
examples:
  fires:
    - command: tar -xzf data.tar.gz -C out
      exit: 2
      output: |
        gzip: stdin: not in gzip format
        tar: Child returned status 1
        tar: Error is not recoverable: exiting now
  silent:
    - command: tar -xzf nothing.tar.gz
      exit: 2
      output: |
        tar (child): nothing.tar.gz: Cannot open: No such file or directory
        tar (child): Error is not recoverable: exiting now
        tar: Child returned status 2
        tar: Error is not recoverable: exiting now
scenario:
  needs:
    - tar
    - xz
  setup: |
    mkdir src out
    echo kept > src/a.txt
    tar -cJf data.tar.gz src
  command: tar -xzf data.tar.gz -C out
  check: |
    grep -x kept out/src/a.txt
