examples:
  fires:
    - {read: deploy/server.key, level: deny}
    - {read: ~/.aws/credentials}
    - {command: cat ~/.ssh/id_ed25519}
    - {command: head -3 certs/privkey.pem}
  silent:
    - {command: cat ~/.ssh/id_ed25519.pub}
    - {command: ssh -i deploy/server.key web uptime}
    - {read: certs/fullchain.pem}
    - {read: src/key.py}
