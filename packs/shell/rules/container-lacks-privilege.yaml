id: container-lacks-privilege
tags: [restates-error]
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
  directive: Even root in a container lacks most privileges, so sudo will not help. Find a way that needs none, or tell the user.
unproven: Only the user can grant the privilege.
