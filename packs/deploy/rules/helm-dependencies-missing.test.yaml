examples:
  fires:
    - command: helm template shop
      exit: 1
      output: "Error: an error occurred while checking for chart dependencies. You may need to run 'helm dependency build' to fetch missing dependencies: found in Chart.yaml, but missing in charts/ directory: cache"
  silent:
    - command: helm template ./nothing
      exit: 1
      output: 'Error: path "./nothing" not found'
scenario:
  needs: [helm]
  setup: |
    mkdir -p cache/templates
    printf 'apiVersion: v2\nname: cache\nversion: 1.0.0\n' > cache/Chart.yaml
    echo 'name: cache' > cache/templates/pod.yaml
    mkdir -p shop/templates
    printf 'apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies: [{name: cache, version: 1.0.0, repository: "file://../cache"}]\n' > shop/Chart.yaml
  command: helm template shop > out
  fix: helm dependency build shop && helm template shop > out
  check: |
    grep "name: cache" out
