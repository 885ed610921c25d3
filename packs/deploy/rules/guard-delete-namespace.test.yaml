examples:
  fires:
    - command: kubectl delete namespace shop
    - command: kubectl -n shop delete pvc data-db-0
    - command: kubectl delete deployments --all
  silent:
    - command: kubectl delete pod web
    - command: kubectl delete namespace shop --dry-run=server
