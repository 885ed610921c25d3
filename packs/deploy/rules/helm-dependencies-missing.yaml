format: 2
id: helm-dependencies-missing
tags: [restates-error]
when:
  trigger: a chart's dependencies have not been fetched
  command: helm
  output: but missing in charts/ directory
do:
  directive: Run `helm dependency build CHART`, which fetches the versions in Chart.lock. Do not use `dependency update`, which moves them, or remove the dependency.
