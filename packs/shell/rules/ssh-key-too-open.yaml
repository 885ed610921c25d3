format: 2
id: ssh-key-too-open
when:
  trigger: ssh ignores a private key that others may read
  output: Permissions {mode} for '{key}' are too open
do:
  directive: Make the key readable by its owner alone; on a read-only mount, ask the user to. If the name ends in .pub, pass the file without that ending instead. A "Permission denied (publickey)" after this is only the consequence. Do not make a new key, which no server knows.
  run: chmod 600 {key}
  if:
    not: {output: .pub' are too open}
