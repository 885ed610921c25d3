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
scenario:  # ldd stands for Linux: the tools of macOS behave differently
  needs: [tar, xz, python3, ldd]
  setup: |
    mkdir src out && echo kept > src/a.txt && tar -cJf data.tar.xz src
    mkdir "$HOME/few" && ln -s $(type -P tar python3 grep) "$HOME/few" && export PATH="$HOME/few"
  command: tar -xf data.tar.xz -C out
  fix: python3 -m tarfile -e data.tar.xz out
  check: |
    grep -x kept out/src/a.txt
