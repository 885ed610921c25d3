format: 3
id: redis-wrong-type
when:
  trigger: a Redis command does not fit the type of its key
  command: [redis-cli, valkey-cli]
  output: WRONGTYPE Operation against a key
  exit: [0, 1]
do:
  directive: The command did nothing, whatever the exit code. Ask `TYPE KEY`, then read a hash with HGETALL, a list with `LRANGE KEY 0 20`, a set with SSCAN, a zset with `ZRANGE KEY 0 20` and a stream with XRANGE. Do not DEL or SET the key, which throws its data away.
