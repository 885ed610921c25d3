format: 2
id: local-server-not-up
tags: [restates-error]
when:
  trigger: nothing answers on a local port
  command: curl
  output:
    - Failed to connect to localhost
    - Failed to connect to 127.0.0.1
do:
  directive: 'Nothing listens at that port on this machine. If you started the server here, it may have ended with its call: start it with nohup and a log, and wait with `curl --retry 10 --retry-connrefused`.'
