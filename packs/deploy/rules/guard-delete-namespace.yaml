id: guard-delete-namespace
when:
  trigger: a namespace, or every object of a kind, is about to be deleted
  command:
    - kubectl delete namespace
    - kubectl delete ns
    - kubectl delete --all
do:
  directive: Check `kubectl config current-context` and preview with --dry-run=server. A namespace takes its volume claims, and often their data, with it. Delete by name what you created.
  guard: warn
  policy: true
examples:
  fires:
    - command: kubectl delete namespace shop
      exit: 1
      output: "E1225 10:39:55.259056       3 memcache.go:265] \"Unhandled Error\" err=\"couldn't get current server API group list: Get \\\"http://localhost:8080/api?timeout=32s\\\": dial tcp 127.0.0.1:8080: connect: connection refused\""
    - command: kubectl delete pvc --all
      exit: 1
      output: "E1225 10:39:55.365380       3 memcache.go:265] \"Unhandled Error\" err=\"couldn't get current server API group list: Get \\\"http://localhost:8080/api?timeout=32s\\\": dial tcp 127.0.0.1:8080: connect: connection refused\""
  silent:
    - command: kubectl delete pod web
      exit: 1
      output: The connection to the server localhost:8080 was refused - did you specify the right host or port?
unproven: A guard acts before the command runs, so there is no failure to repair.
