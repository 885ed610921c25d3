id: container-lacks-privilege
when:
  trigger: the kernel refuses an operation that needs a privilege
  command:
    - chown
    - mount
    - mknod
    - chroot
    - sysctl
    - iptables
    - ip
    - ulimit
    - strace
    - gdb
  output:
    - Operation not permitted
do:
  directive: Even root in a container lacks most privileges, so sudo will not help. Find a way that needs none (unpack an image in place of mounting it, use a high port), or tell the user. Do not try to get around the limit.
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
unproven: Only the user can grant the privilege.
