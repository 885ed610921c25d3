examples:
  fires:
    - command: ssh-keygen -y -f deploy
      exit: 255
      output: "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@\r\n@         WARNING: UNPROTECTED PRIVATE KEY FILE!          @\r\n@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@\r\nPermissions 0644 for 'deploy' are too open.\r\nIt is required that your private key files are NOT accessible by others.\r\nThis private key will be ignored.\r\nLoad key \"deploy\": bad permissions\r\n"
  silent:
    - command: ssh-keygen -y -f nothing
      exit: 255
      output: "nothing: No such file or directory\r"
scenario:
  - name: a private key
    needs: [ssh-keygen]
    setup: &setup |
      ssh-keygen -q -t ed25519 -N '' -f deploy
      chmod 644 deploy
      cp deploy.pub known
    command: ssh-keygen -y -f deploy > public
    check: |
      cmp known public
  - name: the public key was passed
    needs: [ssh-keygen]
    setup: *setup
    command: ssh-keygen -y -f deploy.pub
    expect: no-fix
