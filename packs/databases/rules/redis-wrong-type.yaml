format: 3
id: redis-wrong-type
tags: [restates-error]
when:
  trigger: a Redis command does not fit the type of its key
  command: [redis-cli, valkey-cli]
  output: WRONGTYPE Operation against a key
  exit: [0, 1]
do:
  directive: Ask `TYPE KEY`, then read it with HGETALL, LRANGE, SSCAN, ZRANGE or XRANGE. Do not DEL or SET the key, which loses its data.
