format: 3
id: lines-joined
when:
  trigger: the words of the next line reach a command as its arguments
  output:
    - 'sleep: invalid time interval: echo'
    - 'sleep: invalid time interval: curl'
    - 'head: echo: No such file or directory'
    - 'tail: echo: No such file or directory'
do:
  directive: A line break was lost, so the next command became arguments of this one, and did not run. Some shell tools do that to a call with a pipe. Write it on one line, with `;` or `&&` between the commands.
unproven: The agent's shell tool joins the lines, and a scenario has no agent's harness.
