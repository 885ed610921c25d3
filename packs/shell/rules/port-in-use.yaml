format: 2
id: port-in-use
tags: [common, restates-error]
when:
  trigger: a server cannot start because its port is taken
  output: Address already in use
do:
  directive: 'It is often your own earlier server, still running the old code. `lsof -i :PORT` names it: stop it by its id, if you started it, or choose another port.'
