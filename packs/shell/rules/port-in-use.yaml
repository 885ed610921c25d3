format: 2
id: port-in-use
tags: [common, restates-error]
when:
  trigger: a server cannot start because its port is taken
  output: Address already in use
do:
  directive: 'It is often your own earlier server, still running the old code: check `jobs` and `ss -ltnp`, and stop it by its process id, or choose another port. Do not kill processes by name, or one that you did not start.'
