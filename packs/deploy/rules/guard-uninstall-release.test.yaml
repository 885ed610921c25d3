examples:
  fires:
    - command: helm uninstall shop
    - command: helm -n shop delete shop
  silent:
    - command: helm repo remove stable
    - command: helm uninstall shop --dry-run
    - command: helm rollback shop 1
