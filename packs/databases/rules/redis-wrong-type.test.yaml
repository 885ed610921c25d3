examples:
  fires:
    - command: redis-cli get cart | tee rows
      exit: 0
      output: |
        WRONGTYPE Operation against a key holding the wrong kind of value
  silent:
    - command: redis-cli get
      exit: 0
      output: |
        ERR wrong number of arguments for 'get' command
scenario:
  needs: [redis-cli, redis-server]
  setup: |
    redis-server --bind 127.0.0.1 --daemonize yes
    until redis-cli hset cart item tea; do sleep 0.1; done
  command: redis-cli get cart | tee rows
  fix: redis-cli type cart && redis-cli hgetall cart > rows
  check: grep tea rows
