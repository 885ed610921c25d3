examples:
  fires:
    - command: gunzip data.csv.gz
      exit: 1
      output: 'gzip: data.csv.gz: not in gzip format'
    - command: zcat data.csv.gz
      exit: 1
      output: 'gzip: data.csv.gz: not in gzip format'
  silent:
    - command: gunzip nothing.gz
      exit: 1
      output: 'gzip: nothing.gz: No such file or directory'
    - command: tar xzf data.tar.gz
      exit: 2
      output: |
        gzip: stdin: not in gzip format
        tar: Child returned status 1
        tar: Error is not recoverable: exiting now
scenario:
  needs: [gunzip, xz]
  setup: |
    echo rows | xz > data.csv.gz
  command: gunzip data.csv.gz
  fix: head -c 200 data.csv.gz | od -c && xz -dc < data.csv.gz > data.csv
  check: |
    grep -x rows data.csv
