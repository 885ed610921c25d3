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
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  - name: another compression
    needs: [tar, xz, ldd]
    setup: |
      mkdir src out && echo kept > src/a.txt && tar -cJf data.tar.xz src
    command: tar xzf data.tar.xz -C out
    check: |
      grep -x kept out/src/a.txt
  - name: a failed download
    needs: [tar, xz, ldd]
    setup: |
      echo '<html>Not Found</html>' > data.tar.gz
    command: tar xzf data.tar.gz
    expect: no-fix
