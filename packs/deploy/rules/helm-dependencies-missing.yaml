id: helm-dependencies-missing
when:
  trigger: a chart's dependencies have not been fetched
  command: helm
  output: but missing in charts/ directory
do:
  directive: Run `helm dependency build CHART`, which fetches the versions in Chart.lock. Do not use `dependency update`, which moves them, or remove the dependency.
examples:
  fires:
    - command: helm template shop
      exit: 1
      output: "Error: an error occurred while checking for chart dependencies. You may need to run 'helm dependency build' to fetch missing dependencies: found in Chart.yaml, but missing in charts/ directory: cache"
  silent:
    - command: helm template ./nothing
      exit: 1
      output: 'Error: path "./nothing" not found'
unproven: The error does not name the chart's folder, so no fix can be filled in.
