format: 2
id: ssh-key-too-open
tags: [obvious-fix]
when:
  trigger: ssh ignores a private key that others may read
  output: Permissions {mode} for '{key}' are too open
do:
  directive: Make the key readable by its owner alone. If the name ends in .pub, pass the file without that ending. The "Permission denied (publickey)" is only the consequence.
  run: chmod 600 {key}
  if:
    not: {output: .pub' are too open}
