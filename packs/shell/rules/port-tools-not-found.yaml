format: 2
id: port-tools-not-found
when:
  trigger: there is no ss, netstat or lsof
  command:
    - ss
    - netstat
    - lsof
  output:
    - 'ss: command not found'
    - 'ss: not found'
    - 'command not found: ss'
    - 'netstat: command not found'
    - 'netstat: not found'
    - 'command not found: netstat'
    - 'lsof: command not found'
    - 'lsof: not found'
    - 'command not found: lsof'
do:
  directive: 'One of the others may be there: `command -v ss netstat lsof` tells in one call. With none of them, test a local port with `bash -c "echo > /dev/tcp/localhost/PORT"`, or read /proc/net/tcp and tcp6, where ports are in hex and state 0A is listening.'
