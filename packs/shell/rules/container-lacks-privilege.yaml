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
unproven: Only the user can grant the privilege.
