format: 3
id: ssh-port-blocked
when:
  trigger: GitHub cannot be reached on the port of SSH
  output:
    - 'connect to host github.com port 22: Operation timed out'
    - 'connect to host github.com port 22: Connection timed out'
    - 'connect to host github.com port 22: Connection refused'
  if: {output: Could not read from remote repository}
do:
  directive: 'If this network blocks port 22, each retry ends the same way. GitHub also answers on 443: put `GIT_SSH_COMMAND="ssh -p 443 -o HostName=ssh.github.com -o HostKeyAlias=github.com"` before the command. Leave the remote as it is.'
unproven: It needs a network that drops packets to one port.
