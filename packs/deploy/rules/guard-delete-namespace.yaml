format: 2
id: guard-delete-namespace
when:
  trigger: Kubernetes objects that may hold data are about to be deleted
  command: [kubectl, oc]
  risk: destroys-data
do:
  directive: Check `kubectl config current-context` and preview with --dry-run=server. A namespace or a volume claim takes its data with it. To restart something, use `kubectl rollout restart`; otherwise delete by name what you created.
  guard: ask
  policy: true
