examples:
  fires:
    - command: mknod disk b 7 0
      exit: 1
      output: 'mknod: disk: Operation not permitted'
    - command: chroot . true
      exit: 125
      output: "chroot: cannot change root directory to '.': Operation not permitted"
  silent:
    - command: chown nobody nothing
      exit: 1
      output: "chown: cannot access 'nothing': No such file or directory"
