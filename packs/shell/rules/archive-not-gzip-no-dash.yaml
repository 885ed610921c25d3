id: archive-not-gzip-no-dash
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
  directive: 'Leave out the z: tar detects the compression of a file. If that fails too, look at `head -c 200 FILE`, since a failed download is often an HTML page. Renaming the file changes nothing.'
  instead: tar xf {args}
examples:
  fires:
    - command: tar xzf data.tar.gz
      exit: 2
      output: |
        gzip: stdin: not in gzip format
        tar: Child returned status 1
        tar: Error is not recoverable: exiting now
    - command: tar zxvf data.tar.gz -C out
      exit: 2
      output: |
        gzip: stdin: not in gzip format
        tar: Child returned status 1
        tar: Error is not recoverable: exiting now
  silent:
    - command: tar xzf nothing.tar.gz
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
  command: tar xzf data.tar.gz -C out
  check: |
    grep -x kept out/src/a.txt
