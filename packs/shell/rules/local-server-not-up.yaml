format: 2
id: local-server-not-up
when:
  trigger: nothing answers on a local port
  command: curl
  output:
    - Failed to connect to localhost
    - Failed to connect to 127.0.0.1
do:
  directive: "Read the server's log: it may have crashed, chosen another port, or ended with the call that started it. Start it with nohup and a log file, and wait with `curl --retry 10 --retry-connrefused`. Do not start a second copy or guess at a longer sleep."
