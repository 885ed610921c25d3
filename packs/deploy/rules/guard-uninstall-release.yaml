format: 2
id: guard-uninstall-release
when:
  trigger: a Helm release is about to be uninstalled
  command: helm
  risk: destroys-data
  unless:
    command: [helm repo, helm plugin]
do:
  directive: Uninstalling deletes the release's history and its objects, volume claims included. To repair a release, use `helm upgrade --install` or `helm rollback`; `helm get manifest` shows what would go.
  guard: ask
  policy: true
