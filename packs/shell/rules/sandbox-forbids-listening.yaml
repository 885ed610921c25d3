format: 3
id: sandbox-forbids-listening
tags: [restates-error]
when:
  trigger: the agent's sandbox lets no server listen
  output:
    - listen EPERM
    - 'bind: operation not permitted'
do:
  directive: 'The code is not at fault, and another port will not help: your sandbox forbids listening. Ask to run this command outside it, or tell the user which tests could not run.'
unproven: Only an agent's own sandbox refuses this, and only a person lifts it.
