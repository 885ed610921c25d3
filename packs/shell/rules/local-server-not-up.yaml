format: 2
id: local-server-not-up
tags: [routine]
when:
  trigger: nothing answers on a local port
  command: curl
  output:
    - Failed to connect to localhost
    - Failed to connect to 127.0.0.1
do:
  directive: The server may still be starting, or have ended with the call that began it. Start it with nohup and a log, and wait with `curl --retry 10 --retry-connrefused`.
