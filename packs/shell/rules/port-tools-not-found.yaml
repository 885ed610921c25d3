format: 2
id: port-tools-not-found
tags: [restates-error]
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
  directive: '`command -v ss netstat lsof` shows which is there. With none, test a port with `bash -c "echo > /dev/tcp/localhost/PORT"`.'
