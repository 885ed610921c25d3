format: 2
id: helm-repository-unknown
when:
  trigger: Helm does not know a chart repository
  command: helm
  output: repo {name} not found
do:
  directive: "For a local chart, start the path with ./ and check that it exists. Otherwise add the repository at the address that the project's Chart.yaml or documentation gives. Do not guess an address: a chart runs with your rights in the cluster."
