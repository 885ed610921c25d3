format: 2
id: helm-repository-unknown
tags: [restates-error]
when:
  trigger: Helm does not know a chart repository
  command: helm
  output: repo {name} not found
do:
  directive: Start a local chart's path with ./. Otherwise add the repository that Chart.yaml or the documentation names; do not guess an address.
